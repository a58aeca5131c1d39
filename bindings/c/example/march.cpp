#include <cstdio>
#include <warpath.hpp>

int main() {
    warpath::World level = warpath::new_level(128, 128);
    level.set_solid({60, 0, 4, 100}, true);
    warpath::ClassId soldier = level.add_class(warpath::make_class(0.4f, 4.0f));

    warpath::World sim = warpath::new_sim(level);
    std::vector<warpath::UnitId> army = sim.spawn_near(soldier, 0, {20, 20}, 200);
    sim.order(army, warpath::make_order({100, 30}));

    size_t arrived = 0;
    for (int tick = 0; tick < 2400 && arrived < army.size(); tick++) {
        for (const warpath::UnitEvent &event : sim.tick()) {
            arrived += event.kind == WARPATH_EVENT_KIND_ARRIVED;
        }
    }

    warpath::Units units(sim); // what a game draws in each frame
    std::printf("%zu arrived, the first at (%.1f, %.1f)\n", arrived, units.positions[0].x, units.positions[0].y);
    return arrived == army.size() ? EXIT_SUCCESS : EXIT_FAILURE;
}
