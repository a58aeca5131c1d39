// Maps, edits and paths, without units.

#include "support.h"
#include <math.h>

static WarpathClassId soldier;
static WarpathWorld *planner;
static WarpathPaths *paths;

static WarpathQuery across(void) {
    WarpathQuery query;
    OK(warpath_query_init(&query, sizeof query, soldier, point(4.5f, 4.5f), point(28.5f, 4.5f)));
    return query;
}

static WarpathPathResult path_at(size_t index) {
    WarpathPathResult path;
    OK(warpath_path(paths, index, &path));
    return path;
}

static WarpathPathResult solve(WarpathQuery query) {
    OK(warpath_solve(planner, &query, 1, NULL, 0, paths));
    return path_at(0);
}

static WarpathVec3 end_of(WarpathPathResult path) {
    return path.points[path.point_count - 1];
}

static bool crosses(uint32_t team) {
    bool reachable;
    OK(warpath_reachable(planner, soldier, team, across().from, across().to, &reachable));
    return reachable;
}

static void a_batch_holds_every_kind_of_query(void) {
    WarpathQuery queries[4] = {across(), across(), across(), across()};
    WarpathTarget targets[2] = {{point(18, 4), {0, 0}, false}, {point(0, 0), {0, 0}, true}};
    OK(warpath_place_obstacle(planner, circle(4.5f, 24, 2), &targets[1].obstacle));
    queries[1].kind = WARPATH_QUERY_KIND_TO_OBSTACLE;
    queries[1].obstacle = targets[1].obstacle;
    queries[2].kind = WARPATH_QUERY_KIND_TO_NEAREST;
    queries[3].kind = WARPATH_QUERY_KIND_FLEE;
    queries[3].to = point(4, 2);
    queries[3].distance = 10;
    OK(warpath_solve(planner, queries, 4, targets, 2, paths));
    EXPECT(path_at(0).status == WARPATH_PATH_STATUS_FOUND && path_at(0).cost > 12 && path_at(0).target == -1);
    EXPECT(is_near(end_of(path_at(1)), 4.5f, 24, 3.5f));
    EXPECT(path_at(2).target == 1);
    EXPECT(!is_near(end_of(path_at(3)), 4, 2, 9.9f) && is_near(end_of(path_at(3)), 4, 2, 12));
    REFUSED(warpath_path(paths, 4, NULL), INVALID_VALUE, "no path 4");
    OK(warpath_remove_obstacle(planner, targets[1].obstacle));
}

static void a_gate_opens_for_its_teams(void) {
    WarpathShape gap = rectangle(16.5f, 30, 1, 4);
    WarpathObstacleId gate;
    WarpathObstacle listed;
    WarpathSite site;
    WarpathPathResult path = solve(across());
    uint32_t teams[2] = {1, 2};
    size_t count;
    bool answer;
    OK(warpath_would_cut_off(planner, gap, soldier, WARPATH_NO_TEAM, across().from, across().to, &answer));
    EXPECT(answer);
    OK(warpath_place_gate(planner, gap, teams, 1, &gate));
    EXPECT(crosses(1) && !crosses(2) && !crosses(WARPATH_NO_TEAM));
    OK(warpath_is_path_clear(planner, soldier, 2, path.points, path.point_count, &answer));
    EXPECT(!answer && solve(across()).status == WARPATH_PATH_STATUS_NEAREST);
    OK(warpath_set_gate(planner, gate, &teams[1], 1));
    EXPECT(!crosses(1) && crosses(2));
    OK(warpath_obstacles(planner, &listed, 1, &count));
    EXPECT(count == 1 && listed.is_gate && listed.shape.size.y == 4);
    OK(warpath_check_site(planner, circle(16.5f, 30, 1), 0, &site));
    EXPECT(site.verdict == WARPATH_SITE_VERDICT_OBSTACLE && site.obstacle.check == gate.check);
    OK(warpath_remove_obstacle(planner, gate));
}

static void a_path_says_where_it_takes_a_link(void) {
    WarpathLink ladder;
    WarpathLinkId id;
    WarpathPathLink taken;
    size_t count;
    OK(warpath_link_init(&ladder, sizeof ladder, point(15.5f, 4.5f), point(17.5f, 4.5f), 1));
    OK(warpath_add_link(planner, &ladder, &soldier, 1, &id));
    WarpathPathResult path = solve(across());
    OK(warpath_path_links(paths, 0, &taken, 1, &count));
    EXPECT(count == 1 && taken.link.check == id.check && is_near(path.points[taken.point], 15.5f, 4.5f, 1));
    OK(warpath_set_link_open(planner, id, false));
    EXPECT(solve(across()).cost > 12);
    OK(warpath_remove_link(planner, id));
}

static void paths_go_round_avoided_areas_and_standing_units(void) {
    WarpathQuery query = across();
    WarpathAvoidanceId mines;
    WarpathStanding guard = {soldier, point(4.5f, 12.5f), WARPATH_NO_TEAM};
    query.to = point(4.5f, 20.5f);
    query.team = 3;
    OK(warpath_add_avoidance(planner, 3, circle(4.5f, 12.5f, 3), 100, &mines));
    EXPECT(solve(query).point_count > 2);
    OK(warpath_remove_avoidance(planner, mines));
    EXPECT(solve(query).point_count == 2);
    OK(warpath_set_standing(planner, &guard, 1));
    EXPECT(solve(query).point_count > 2);
    OK(warpath_set_standing(planner, NULL, 0));
}

static void questions_need_no_path(void) {
    WarpathMaybePlace place, goals[2];
    WarpathPoint places[2] = {point(12.5f, 4.5f), point(16.5f, 4.5f)};
    WarpathGroupMember members[2] = {{soldier, point(2, 2)}, {soldier, point(3, 2)}};
    float seconds[2];
    OK(warpath_nearest_clear(planner, soldier, point(16.2f, 4.5f), &place));
    EXPECT(place.exists && place.place.x < 16);
    OK(warpath_reach_along(planner, soldier, 0, across().from, across().to, &place));
    EXPECT(place.exists && is_near(place.place, 15.6f, 4.5f, 0.05f));
    OK(warpath_travel_times(planner, soldier, 0, across().from, places, 2, seconds));
    EXPECT(seconds[0] > 1.9f && seconds[0] < 2.1f && seconds[1] == INFINITY);
    OK(warpath_group_goals(planner, members, 2, point(8, 20), 0, goals));
    EXPECT(is_near(goals[0].place, 8, 20, 2) && !is_near(goals[1].place, goals[0].place.x, goals[0].place.y, 0.7f));
}

static void a_level_loads_whole_grids(void) {
    float heights[4] = {0, 1, 2, 3};
    uint8_t terrains[4] = {0, WARPATH_TERRAIN_KIND_CUSTOM + 2, 0, 0}, solids[4] = {0, 0, 0, 9};
    WarpathWorld *level;
    WarpathBridgeId id;
    WarpathBridge bridge;
    WarpathCell cell;
    WarpathCellRect bounds;
    size_t count;
    OK(warpath_level_new(4, 1, &level));
    OK(warpath_load_heights(level, heights, 4));
    OK(warpath_load_terrains(level, terrains, 4));
    OK(warpath_load_solids(level, solids, 4));
    OK(warpath_add_bridge(level, cells(0, 0, 2, 1), 5, &id));
    OK(warpath_destroy_bridge(level, id));
    add_class(level, unit_class(0.4f, 1));
    WarpathWorld *sim = start_sim(level);
    OK(warpath_map_bounds(sim, &bounds));
    OK(warpath_cell(sim, 1, 0, &cell));
    EXPECT(bounds.width == 4 && cell.height == 1 && cell.terrain == terrains[1] && !cell.solid);
    OK(warpath_cell(sim, 3, 0, &cell));
    OK(warpath_bridges(sim, &bridge, 1, &count));
    EXPECT(cell.solid && count == 1 && bridge.height == 5 && !bridge.intact);
    OK(warpath_repair_bridge(sim, id));
    OK(warpath_bridges(sim, &bridge, 1, &count));
    EXPECT(bridge.intact);
    warpath_world_free(sim);
}

static void places_convert_to_an_engine_and_back(void) {
    WarpathEngineSpace unity = {WARPATH_ENGINE_AXES_Y_UP_LEFT_HANDED, 2, {100, 0, 0}};
    WarpathVec3 place = {4, 6, 1};
    float yaw, degrees;
    OK(warpath_place_to_engine(unity, place, &place));
    EXPECT(place.x == 108 && place.y == 2 && place.z == -12);
    OK(warpath_place_to_map(unity, place, &place));
    EXPECT(place.x == 4 && place.y == 6 && place.z == 1);
    OK(warpath_yaw_of(unity, vec2(0, 1), &yaw));
    OK(warpath_yaw_to_degrees(unity, yaw, &degrees));
    EXPECT(yaw > 1.57f && degrees > 89.9f && degrees < 90.1f);
}

int main(void) {
    WarpathWorld *level = walled_level(&soldier);
    OK(warpath_planner_new(level, NULL, &planner));
    OK(warpath_paths_new(&paths));
    warpath_world_free(level);

    a_batch_holds_every_kind_of_query();
    a_gate_opens_for_its_teams();
    a_path_says_where_it_takes_a_link();
    paths_go_round_avoided_areas_and_standing_units();
    questions_need_no_path();
    a_level_loads_whole_grids();
    places_convert_to_an_engine_and_back();

    warpath_paths_free(paths);
    warpath_world_free(planner);
    return 0;
}
