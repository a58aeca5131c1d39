// The C++ wrapper, and through it obstacles' options, commands and recordings.

#include "support.h"
#include <array>
#include <cmath>
#include <string>
#include <warpath.hpp>

using namespace warpath;

static ClassId soldier;
constexpr Point WEST{4.5f, 4.5f}, EAST{28.5f, 4.5f};

static World walled_sim() {
    return World(start_sim(walled_level(&soldier)));
}

static Status refusal(auto call) {
    try {
        call();
    } catch (const Error &error) {
        EXPECT(*error.what() != 0);
        return error.status;
    }
    return WARPATH_STATUS_OK;
}

static void handles_move_and_mistakes_throw() {
    World sim = walled_sim(), copy = sim.clone(), moved = std::move(sim);
    EXPECT(refusal([&] { sim.tick(); }) == WARPATH_STATUS_NULL_POINTER);
    UnitId unit = moved.spawn(soldier, 7, WEST);
    EXPECT(refusal([&] { copy.position(unit); }) == WARPATH_STATUS_UNKNOWN_ID);
    copy = restore(moved.save().bytes());
    Units units(copy);
    EXPECT(units.ids.size() == 1 && units.ids[0] == unit && units.teams[0] == 7 && !copy.goal(unit));

    Paths paths = new_paths();
    copy.solve(std::array{make_query(soldier, WEST, EAST)}, {}, paths);
    EXPECT(paths.path(0).status == WARPATH_PATH_STATUS_FOUND);
    EXPECT(std::isfinite(copy.travel_times(soldier, 0, WEST, std::array{EAST}).at(0)));
}

static void classes_and_obstacles_are_read_back() {
    World sim = walled_sim();
    UnitClass truck = make_class(1, 3);
    truck.max_slope = 30;
    truck.wall_radius = 0.5f;
    UnitClass read = sim.unit_class(sim.add_class(truck));
    EXPECT(read.max_slope == 30 && read.wall_radius == 0.5f && read.speed_on[WARPATH_TERRAIN_KIND_WATER] == 0);

    ObstacleOptions options = make_obstacle_options();
    options.on_bridge = true;
    options.bridge = sim.add_bridge({2, 20, 8, 4}, 3);
    options.breach = 30;
    ObstacleId gate = sim.place_obstacle_with(circle(5, 22, 1), options, std::array{4u}, std::array{1u});
    std::array<uint32_t, 2> teams;
    EXPECT(sim.gate_teams(gate, teams) == 1 && teams[0] == 4 && sim.is_obstacle_hidden(gate, 1));
    sim.set_breach(gate, 10);
    sim.set_obstacle_low(gate, true);
    sim.set_obstacle_hidden(gate, 1, false);
    ObstacleOptions now = sim.obstacle_options(gate);
    EXPECT(now.gate && now.low && now.breach == 10 && now.bridge == options.bridge && !sim.is_obstacle_hidden(gate, 1));

    options = make_obstacle_options();
    options.walkable = true;
    ObstacleId farm = sim.place_obstacle_with(rectangle(16.5f, 30, 1, 4), options, {}, {});
    EXPECT(sim.check_site(circle(16.5f, 30, 0.4f), 0).obstacle == farm && sim.reachable(soldier, 0, WEST, EAST));
    sim.set_low({16, 0, 1, 8}, true);
    EXPECT(sim.cell(16, 4).low && !sim.cell(16, 9).low && sim.check_site(circle(16.5f, 9.5f, 0.4f), 0).y == 9);
}

static void a_packet_gives_a_result_for_each_command_and_a_bad_one_changes_nothing() {
    World sim = walled_sim(), commands = new_commands();
    std::vector gone = sim.spawn_near(soldier, 0, WEST, 1);
    commands.spawn_near(soldier, 0, WEST, 2);
    commands.hold(gone);
    commands.set_solid({30, 0, 8, 1}, true);
    commands.place_obstacle(circle(8, 20, 1));
    EXPECT(refusal([&] { commands.order(gone, make_order({NAN, 0})); }) == WARPATH_STATUS_BAD_COMMAND);
    EXPECT(refusal([&] { commands.tick(); }) == WARPATH_STATUS_WRONG_WORLD);
    sim.remove(gone);

    std::span packet = commands.take_packet();
    uint64_t before = sim.checksum();
    EXPECT(refusal([&] { sim.apply(packet.first(packet.size() - 1)); }) == WARPATH_STATUS_BAD_COMMAND);
    EXPECT(sim.checksum() == before);
    EXPECT(!sim.are_orders_of(packet, 0));
    std::span results = sim.apply(packet);
    EXPECT(results.size() == 5 && results[1].command == 0 && sim.row_of(results[1].unit) >= 0);
    EXPECT(results[2].kind == WARPATH_APPLIED_KIND_SKIPPED && results[3].status == WARPATH_STATUS_OFF_MAP);
    EXPECT(results[4].command == 3 && sim.check_site(circle(8, 20, 1), 0).obstacle == results[4].obstacle);
    commands.hold(std::array{results[0].unit});
    packet = commands.take_packet();
    EXPECT(sim.are_orders_of(packet, 0) && !sim.are_orders_of(packet, 1));
    EXPECT(sim.apply(commands.take_packet()).empty());
}

static void diff_names_the_unit_that_stands_elsewhere() {
    World sim = walled_sim();
    std::vector units = sim.spawn_near(soldier, 0, WEST, 3);
    sim.tick();
    Snapshot before = sim.save();
    sim.teleport(units[1], EAST);
    auto [difference, report] = diff(before.bytes(), sim.save().bytes());
    EXPECT(difference && difference->tick == 1 && difference->first_unit == units[1].index);
    EXPECT(std::string(report.bytes().begin(), report.bytes().end()).find("position") != std::string::npos);
    EXPECT(!diff(before.bytes(), replay(before.bytes(), 0).save().bytes()).first);
}

static void paths_reverse_and_breach_and_shots_stop_at_walls() {
    World sim = walled_sim();
    UnitClass car = make_class(0.4f, 4);
    car.turn_rate = 180;
    car.turn_radius = 2;
    car.reverse_speed = 4;
    ObstacleOptions options = make_obstacle_options();
    options.breach = 5;
    ObstacleId wall = sim.place_obstacle_with(rectangle(16.5f, 30, 1, 4), options, {}, {});
    sim.set_solid({0, 11, 6, 1}, true);
    sim.set_solid({0, 13, 6, 1}, true);
    std::array queries{make_query(sim.add_class(car), {2.5f, 12.5f}, {12.5f, 12.5f}), make_query(soldier, WEST, EAST)};
    queries[0].drivable = true;
    queries[0].heading = 180;
    queries[1].breach = true;
    Paths paths = new_paths();
    sim.solve(queries, {}, paths);
    std::array<uint32_t, 1> points{9};
    std::array<PathBreach, 1> breaches;
    EXPECT(paths.path_reversals(0, points) > 0 && points[0] == 0 && paths.path_pivots(0, {}) == 0);
    EXPECT(paths.path_breaches(1, breaches) == 1 && breaches[0].obstacle == wall);

    std::array shots{Shot{{4, 30, 1}, {16.5f, 30, 1}, wall, true}, Shot{{4, 30, 1}, {28, 30, 1}}};
    EXPECT(sim.is_shot_clear(shots[0]) && sim.are_shots_clear(shots) == std::vector<uint8_t>({1, 0}));
}

int main() {
    paths_reverse_and_breach_and_shots_stop_at_walls();
    EXPECT(warpath_lockstep_version() > 0 && strchr(warpath_version(), '.'));
    handles_move_and_mistakes_throw();
    classes_and_obstacles_are_read_back();
    a_packet_gives_a_result_for_each_command_and_a_bad_one_changes_nothing();
    diff_names_the_unit_that_stands_elsewhere();
}
