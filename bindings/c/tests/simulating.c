// Units, orders, events and snapshots.

#include "support.h"

enum { MOST_TICKS = 1000 };

static WarpathClassId soldier;
static WarpathWorld *sim;

static bool same_unit(WarpathUnitId a, WarpathUnitId b) {
    return a.index == b.index && a.check == b.check;
}

static WarpathUnitId spawn(uint32_t team, float x, float y) {
    WarpathUnitId unit;
    OK(warpath_spawn(sim, soldier, team, point(x, y), &unit));
    return unit;
}

static void run(int ticks) {
    for (int tick = 0; tick < ticks; tick++) {
        OK(warpath_tick(sim, NULL, NULL));
    }
}

static WarpathUnitEvent next_event(void) {
    const WarpathUnitEvent *events = NULL;
    size_t count = 0;
    for (int tick = 0; tick < MOST_TICKS && count == 0; tick++) {
        OK(warpath_tick(sim, &events, &count));
    }
    EXPECT(count > 0);
    return events[0];
}

static WarpathColumns columns(void) {
    WarpathColumns units;
    OK(warpath_columns(sim, &units, sizeof units));
    return units;
}

static int32_t row_of(WarpathUnitId unit) {
    int32_t row;
    OK(warpath_row_of(sim, unit, &row));
    return row;
}

static WarpathUnitState state_of(WarpathUnitId unit) {
    return columns().states[row_of(unit)];
}

static WarpathVec3 position_of(WarpathUnitId unit) {
    WarpathVec3 position;
    OK(warpath_position(sim, unit, &position));
    return position;
}

static void an_order_ends_in_its_event(void) {
    WarpathUnitId unit = spawn(0, 4, 4);
    WarpathOrder order = move_to(28, 4);
    WarpathOrderId id;
    WarpathMaybePlace goal;
    WarpathVec3 first[1];
    WarpathStats stats;
    size_t count;
    bool on_deck;
    OK(warpath_order(sim, &unit, 1, &order, &id));
    run(5);
    OK(warpath_goal(sim, unit, &goal));
    OK(warpath_unit_path(sim, unit, first, 1, &count));
    OK(warpath_stats(sim, &stats, sizeof stats));
    OK(warpath_deck(sim, unit, &on_deck, NULL));
    EXPECT(goal.exists && is_near(goal.place, 28, 4, 1) && count > 2 && is_near(first[0], 4, 4, 2));
    EXPECT(stats.ticks == 5 && stats.moving == 1 && !on_deck && state_of(unit) == WARPATH_UNIT_STATE_MOVING);

    WarpathUnitEvent event = next_event();
    EXPECT(event.kind == WARPATH_EVENT_KIND_ARRIVED && same_unit(event.unit, unit));
    EXPECT(event.has_order && event.order.number == id.number && is_near(position_of(unit), 28, 4, 1));
}

static void the_columns_show_every_unit(void) {
    WarpathUnitId squad[3], driver = spawn(7, 4, 4);
    OK(warpath_spawn_in(sim, soldier, 1, vec2(20, 4), vec2(6, 6), 3, squad));
    OK(warpath_hold(sim, squad, 3));
    OK(warpath_teleport(sim, driver, point(4, 10)));
    OK(warpath_drive(sim, driver, vec2(0, 1)));
    run(20);
    WarpathColumns units = columns();
    int32_t row = row_of(driver);
    EXPECT(units.count == 4 && same_unit(units.ids[row], driver) && units.classes[row].check == soldier.check);
    EXPECT(units.teams[row] == 7 && units.positions[row].y > 13 && units.heights[row] == 0);
    EXPECT(units.headings[row].y > 0.9f && units.velocities[row].y > 3.9f);
    EXPECT(state_of(driver) == WARPATH_UNIT_STATE_DRIVEN && state_of(squad[0]) == WARPATH_UNIT_STATE_HOLDING);
    OK(warpath_stop(sim, squad, 3));
    EXPECT(state_of(squad[0]) == WARPATH_UNIT_STATE_IDLE);

    OK(warpath_remove(sim, columns().ids, columns().count));
    EXPECT(columns().count == 0 && row_of(driver) == -1);
}

static void a_snapshot_and_a_clone_go_on_as_the_original(void) {
    WarpathUnitId squad[8];
    WarpathOrder order = move_to(28, 4);
    WarpathWorld *worlds[3] = {sim, NULL, NULL}, *cut;
    WarpathSnapshot *snapshot;
    const uint8_t *bytes;
    size_t count;
    uint64_t checksums[3];
    OK(warpath_spawn_near(sim, soldier, 0, point(4, 4), 8, squad));
    OK(warpath_order(sim, squad, 8, &order, NULL));
    run(10);
    OK(warpath_save(sim, &snapshot));
    OK(warpath_snapshot_bytes(snapshot, &bytes, &count));
    OK(warpath_restore(bytes, count, NULL, &worlds[1]));
    REFUSED(warpath_restore(bytes, count / 2, NULL, &cut), SNAPSHOT_CUT, "");
    warpath_snapshot_free(snapshot);
    OK(warpath_world_clone(sim, &worlds[2]));
    for (int i = 0; i < 3; i++) {
        for (int tick = 0; tick < 20; tick++) {
            OK(warpath_tick(worlds[i], NULL, NULL));
        }
        OK(warpath_checksum(worlds[i], &checksums[i]));
    }
    EXPECT(checksums[0] == checksums[1] && checksums[0] == checksums[2]);
    warpath_world_free(worlds[1]);
    warpath_world_free(worlds[2]);
}

static void a_follower_loses_a_target_that_is_stowed(void) {
    WarpathUnitId hunter = spawn(0, 4, 4), prey = spawn(1, 10, 10);
    WarpathOrder order = follow(prey, 2);
    WarpathUnitOrder present;
    OK(warpath_order(sim, &hunter, 1, &order, NULL));
    run(80);
    OK(warpath_order_of(sim, hunter, &present));
    EXPECT(present.aim == WARPATH_AIM_KIND_UNIT && same_unit(present.unit, prey) && present.within == 2);
    EXPECT(state_of(hunter) == WARPATH_UNIT_STATE_IN_RANGE);
    OK(warpath_stow(sim, &prey, 1));
    EXPECT(next_event().kind == WARPATH_EVENT_KIND_TARGET_LOST && state_of(prey) == WARPATH_UNIT_STATE_STOWED);
    OK(warpath_unstow(sim, &prey, 1, point(24, 24)));
    OK(warpath_order_of(sim, hunter, &present));
    EXPECT(present.aim == WARPATH_AIM_KIND_NO_ORDER && is_near(position_of(prey), 24, 24, 1));
}

static void an_event_says_which_target_and_why_no_nearer(void) {
    WarpathUnitId unit = spawn(0, 4, 4);
    WarpathTarget targets[2] = {{point(18, 4), {0, 0}, false}, {point(4, 20), {0, 0}, false}};
    WarpathOrder order = move_to(28, 4), nearest = order;
    nearest.kind = WARPATH_ORDER_KIND_MOVE_TO_NEAREST;
    OK(warpath_order_with_targets(sim, &unit, 1, &nearest, targets, 2, NULL));
    EXPECT(next_event().target == 1);
    OK(warpath_set_solid(sim, cells(16, 28, 1, 4), true));
    OK(warpath_order(sim, &unit, 1, &order, NULL));
    WarpathUnitEvent event = next_event();
    EXPECT(event.kind == WARPATH_EVENT_KIND_NEAREST && event.reason == WARPATH_REASON_NO_WAY && !event.has_blocker);
}

static void a_formation_takes_the_places_of_its_preview(void) {
    WarpathUnitId pair[2] = {spawn(0, 4, 4), spawn(0, 10, 4)};
    WarpathVec2 offsets[2] = {{0, -3}, {0, 3}};
    WarpathVec3 places[2];
    WarpathOrder order = move_to(7, 20);
    WarpathFormation formation;
    OK(warpath_formation_init(&formation, sizeof formation, WARPATH_FORMATION_SHAPE_OFFSETS));
    formation.offset_count = 2;
    REFUSED(warpath_formation_places(sim, pair, 2, &order, &formation, places), NULL_POINTER, "`offsets`");
    formation.offsets = offsets;
    OK(warpath_formation_places(sim, pair, 2, &order, &formation, places));
    OK(warpath_order_in_formation(sim, pair, 2, &order, &formation, NULL));
    run(200);
    EXPECT(is_near(places[0], 4, 20, 0.5f) && is_near(position_of(pair[1]), places[1].x, places[1].y, 0.5f));
}

static void a_unit_changes_and_keeps_its_id(void) {
    WarpathUnitId unit = spawn(0, 4, 4);
    WarpathClassId giant = add_class(sim, unit_class(1, 2));
    WarpathVec3 halfway;
    size_t count;
    float factor;
    bool unseen;
    OK(warpath_set_class(sim, unit, giant));
    OK(warpath_set_team(sim, unit, 5));
    OK(warpath_set_heading(sim, unit, 90));
    OK(warpath_set_user_data(sim, unit, UINT64_MAX));
    OK(warpath_set_passes_friends(sim, unit, true));
    OK(warpath_set_speed_factor(sim, unit, 0.5f));
    OK(warpath_set_unseen(sim, unit, 1, true));
    OK(warpath_speed_factor(sim, unit, &factor));
    OK(warpath_is_unseen(sim, unit, 1, &unseen));
    WarpathColumns units = columns();
    EXPECT(units.classes[0].index == giant.index && units.teams[0] == 5 && units.headings[0].y > 0.99f);
    EXPECT(units.user_data[0] == UINT64_MAX && factor == 0.5f && unseen);

    OK(warpath_knock_back(sim, unit, vec2(4, 0), 0.5f));
    run(2);
    OK(warpath_interpolate(sim, 0.5f, &halfway, 1, &count));
    EXPECT(count == 1 && columns().previous_positions[0].x < halfway.x && halfway.x < position_of(unit).x);
}

static void a_unit_on_a_link_says_how_far_it_is(void) {
    WarpathUnitId unit = spawn(0, 15.5f, 4.5f);
    WarpathOrder order = move_to(28, 4);
    WarpathLink ladder;
    WarpathLinkId id;
    WarpathCrossing crossing;
    OK(warpath_link_init(&ladder, sizeof ladder, point(15.5f, 4.5f), point(17.5f, 4.5f), 2));
    OK(warpath_add_link(sim, &ladder, NULL, 0, &id));
    OK(warpath_order(sim, &unit, 1, &order, NULL));
    run(20);
    OK(warpath_crossing(sim, unit, &crossing));
    EXPECT(crossing.is_crossing && crossing.link.check == id.check && state_of(unit) == WARPATH_UNIT_STATE_CROSSING);
    EXPECT(crossing.progress > 0.2f && crossing.progress < 0.8f && crossing.to.x > 17);
}

static void units_are_found_by_place_and_team(void) {
    WarpathUnitId red = spawn(0, 4, 4), near = spawn(1, 8, 4), far = spawn(1, 4, 24), found[3];
    WarpathTeamFilter all = {WARPATH_TEAM_FILTER_KIND_ANY, 0}, enemies = {WARPATH_TEAM_FILTER_KIND_EXCEPT, 0};
    int32_t rows[3];
    size_t count;
    OK(warpath_units_in_circle(sim, vec2(4, 4), 5, all, found, 1, &count));
    EXPECT(count == 2 && same_unit(found[0], red));
    OK(warpath_units_in_rect(sim, vec2(0, 0), vec2(10, 10), enemies, found, 3, &count));
    EXPECT(count == 1 && same_unit(found[0], near));
    OK(warpath_units_in_shape(sim, rectangle(4, 24, 2, 2), all, found, 3, &count));
    EXPECT(count == 1 && same_unit(found[0], far));
    OK(warpath_nearest_units(sim, vec2(4, 30), 100, all, found, 2, &count));
    EXPECT(count == 2 && same_unit(found[0], far) && same_unit(found[1], red));
    OK(warpath_nearest_enemies(sim, 10, rows, 3, &count));
    EXPECT(count == 3 && rows[row_of(red)] == row_of(near) && rows[row_of(far)] == -1);
}

static void with_new_sim(void (*test)(void)) {
    sim = start_sim(walled_level(&soldier));
    test();
    warpath_world_free(sim);
}

int main(void) {
    with_new_sim(an_order_ends_in_its_event);
    with_new_sim(the_columns_show_every_unit);
    with_new_sim(a_snapshot_and_a_clone_go_on_as_the_original);
    with_new_sim(a_follower_loses_a_target_that_is_stowed);
    with_new_sim(an_event_says_which_target_and_why_no_nearer);
    with_new_sim(a_formation_takes_the_places_of_its_preview);
    with_new_sim(a_unit_changes_and_keeps_its_id);
    with_new_sim(a_unit_on_a_link_says_how_far_it_is);
    with_new_sim(units_are_found_by_place_and_team);
    return 0;
}
