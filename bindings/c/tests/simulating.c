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

static void with_new_sim(void (*test)(void)) {
    sim = start_sim(walled_level(&soldier));
    test();
    warpath_world_free(sim);
}

int main(void) {
    with_new_sim(an_order_ends_in_its_event);
    with_new_sim(the_columns_show_every_unit);
    with_new_sim(a_snapshot_and_a_clone_go_on_as_the_original);
    return 0;
}
