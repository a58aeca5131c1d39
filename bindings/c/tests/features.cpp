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

    copy.remove(units.ids);
    copy.copy_from(moved);
    copy.copy_from(copy);
    EXPECT(copy.checksum() == moved.checksum());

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

static void run_until(World &sim, auto holds) {
    for (int tick = 0; tick < 1000 && !holds(); tick++) {
        sim.tick();
    }
    EXPECT(holds());
}

static void an_armed_unit_engages_the_enemy_of_the_highest_rank() {
    World sim = walled_sim();
    std::vector guard = sim.spawn_beside(soldier, 0, sim.place_obstacle(circle(4, 10, 1)), {12, 10}, 1);
    UnitId ally = sim.spawn(soldier, 1, {8, 10}), near = sim.spawn(soldier, 2, {8, 13}),
           far = sim.spawn(soldier, 2, {8, 4});
    sim.set_allied(0, 1, true);
    sim.set_priority(ally, 9);
    sim.set_priority(far, 2);
    sim.set_class_priority(soldier, -1);
    sim.set_holds_fire(near, true);
    sim.arm(guard, make_arms(10, 2));
    EXPECT(sim.are_friends(1, 0) && sim.priority(far) == 2 && sim.class_priority(soldier) == -1 &&
           sim.holds_fire(near));
    EXPECT(sim.units_in_circle({8, 10}, 20, {WARPATH_TEAM_FILTER_KIND_FRIENDS_OF, 0}, {}) == 2);
    run_until(sim, [&] { return sim.target_of(guard[0]).first; });
    Units units(sim);
    EXPECT(units.targets[sim.row_of(guard[0])] == far && units.targets[sim.row_of(far)].index == WARPATH_NOBODY);
    EXPECT(sim.arms_of(guard[0]).within == 2);
    sim.disarm(guard);
    EXPECT(sim.arms_of(guard[0]).sight == 0);
}

static void a_unit_says_what_it_waits_for_and_what_comes_next() {
    World sim = walled_sim();
    ObstacleOptions options = make_obstacle_options();
    options.breach = 5;
    ObstacleId wall = sim.place_obstacle_with(rectangle(16.5f, 30, 1, 4), options, {}, {});
    std::vector units = sim.spawn_near(soldier, 0, {12, 26}, 2);
    Order siege = make_order(EAST), wait = make_order({18, 4}), patrol = make_order({});
    siege.breach = wait.persist = patrol.queued = patrol.fight = true;
    patrol.kind = WARPATH_ORDER_KIND_PATROL;
    sim.order({&units[0], 1}, siege);
    sim.order({&units[1], 1}, wait);
    OrderId next = sim.order_with_targets(units, patrol, std::array{Target{WEST}, Target{{8, 8}}});
    run_until(sim, [&] { return sim.breach_target(units[0]) == std::pair(true, wall); });
    run_until(sim, [&] { return sim.waits_for(units[1]).value_or(Wait{}).reason == WARPATH_WAIT_REASON_NO_WAY; });

    std::array<UnitOrder, 2> orders;
    std::array<Target, 2> targets;
    EXPECT(sim.orders_of(units[0], orders) == 2 && orders[0].breach && orders[1].fight && orders[1].id == next);
    EXPECT(sim.order_targets(units[0], next, targets) == 2 && targets[1].point.x == 8);
}

static void a_recording_plays_to_any_of_its_ticks() {
    World sim = walled_sim();
    sim.start_recording(5);
    sim.order(sim.spawn_near(soldier, 0, WEST, 3), make_order(EAST));
    std::vector<uint64_t> checksums;
    for (int tick = 0; tick < 10; tick++) {
        sim.tick();
        checksums.push_back(sim.checksum());
    }
    Snapshot recording = sim.recording();
    EXPECT(replay(recording.bytes(), 4).checksum() == checksums[3]);
    EXPECT(replay(recording.bytes(), UINT64_MAX).checksum() == checksums.back());
    sim.stop_recording();
    EXPECT(refusal([&] { sim.recording(); }) == WARPATH_STATUS_INVALID_VALUE);
}

int main() {
    a_recording_plays_to_any_of_its_ticks();
    an_armed_unit_engages_the_enemy_of_the_highest_rank();
    a_unit_says_what_it_waits_for_and_what_comes_next();
    paths_reverse_and_breach_and_shots_stop_at_walls();
    EXPECT(warpath_lockstep_version() > 0 && strchr(warpath_version(), '.'));
    handles_move_and_mistakes_throw();
    classes_and_obstacles_are_read_back();
    a_packet_gives_a_result_for_each_command_and_a_bad_one_changes_nothing();
    diff_names_the_unit_that_stands_elsewhere();
}
