// The battle of bindings/battle, which must print the same checksum. Its orders go through packets, as in lockstep.

#include <array>
#include <cinttypes>
#include <warpath.hpp>

using namespace warpath;

constexpr uint32_t RED = 0, BLUE = 1;
constexpr int TICKS = 240;

static Order follow(UnitId unit, float within) {
    Order order = make_order({});
    order.kind = WARPATH_ORDER_KIND_FOLLOW;
    order.unit = unit;
    order.within = within;
    return order;
}

int main() {
    World level = new_level(48, 32);
    level.set_terrain({22, 0, 4, 32}, WARPATH_TERRAIN_KIND_WATER);
    BridgeId bridge = level.add_bridge({22, 12, 4, 6}, 0.25f);
    Link ferry = make_link({20.5f, 26.5f}, {27.5f, 26.5f}, 1.5f);
    ferry.both_ways = true;
    level.add_link(ferry, {});
    level.set_height({38, 2, 8, 6}, 1.5f);
    level.add_ramp({34, 3, 4, 4}, WARPATH_RAMP_AXIS_X);
    level.place_gate({.centre = {18, 15}, .size = {1, 6}}, std::array{RED});
    UnitClass tracked = make_class(0.75f, 3), winged = make_class(0.5f, 8);
    tracked.turn_rate = 120;
    tracked.acceleration = 6;
    winged.flying = true;
    ClassId soldier = level.add_class(make_class(0.375f, 4));
    ClassId tank = level.add_class(tracked);
    ClassId plane = level.add_class(winged);

    World sim = new_sim(level), commands = new_commands();
    std::vector red = sim.spawn_near(soldier, RED, {8, 16}, 24);
    std::vector tanks = sim.spawn_near(tank, RED, {8, 6}, 3);
    std::vector blue = sim.spawn_near(soldier, BLUE, {40, 20}, 16);
    std::vector planes = sim.spawn_near(plane, BLUE, {42, 4}, 2);

    Order park = make_order({14, 24}), flee = make_order({28, 16});
    park.facing = 90;
    park.has_facing = true;
    flee.kind = WARPATH_ORDER_KIND_FLEE;
    flee.beyond = 12;
    for (int tick = 0; tick < TICKS; tick++) {
        switch (tick) {
        case 0:
            commands.order(red, make_order({32, 16}));
            commands.order(tanks, park);
            commands.order(planes, follow(tanks[0], 3));
            break;
        case 40:
            commands.place_obstacle({.centre = {30, 15}, .radius = 1.5f});
            break;
        case 60:
            commands.order(blue, follow(red[0], 0.5f));
            break;
        case 120:
            commands.destroy_bridge(bridge);
            break;
        case 160:
            commands.remove(std::span(tanks).first(1));
            break;
        case 180:
            commands.order(blue, flee);
            break;
        }
        sim.apply(commands.take_packet());
        sim.tick();
    }
    std::printf("%016" PRIx64 "\n", sim.checksum());
}
