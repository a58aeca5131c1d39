#include <stdio.h>
#include <stdlib.h>
#include <warpath.h>

enum { SOLDIERS = 200, MOST_TICKS = 2400 };

static void check(WarpathStatus status) {
    if (status != WARPATH_STATUS_OK) {
        fprintf(stderr, "warpath: %s\n", warpath_last_error());
        exit(EXIT_FAILURE);
    }
}

int main(void) {
    WarpathWorld *level, *sim;
    WarpathCellRect wall = {60, 0, 4, 100};
    WarpathUnitClass soldier;
    WarpathClassId soldier_id;
    check(warpath_level_new(128, 128, &level));
    check(warpath_set_solid(level, wall, true));
    check(warpath_class_init(&soldier, sizeof soldier, 0.4f, 4.0f)); // radius, speed
    check(warpath_add_class(level, &soldier, &soldier_id));
    check(warpath_sim_new(level, NULL, &sim));
    warpath_world_free(level);

    WarpathPoint camp = {20, 20, 0, false}, front = {100, 30, 0, false};
    WarpathUnitId army[SOLDIERS];
    WarpathOrder order;
    check(warpath_spawn_near(sim, soldier_id, 0, camp, SOLDIERS, army)); // team 0
    check(warpath_order_init(&order, sizeof order, front));
    check(warpath_order(sim, army, SOLDIERS, &order, NULL));

    int arrived = 0;
    for (int tick = 0; tick < MOST_TICKS && arrived < SOLDIERS; tick++) {
        const WarpathUnitEvent *events;
        size_t count;
        check(warpath_tick(sim, &events, &count));
        for (size_t i = 0; i < count; i++) {
            arrived += events[i].kind == WARPATH_EVENT_KIND_ARRIVED;
        }
    }

    WarpathColumns units; // what a game draws in each frame
    check(warpath_columns(sim, &units, sizeof units));
    printf("%d arrived, the first at (%.1f, %.1f)\n", arrived, units.positions[0].x, units.positions[0].y);
    warpath_world_free(sim);
    return arrived == SOLDIERS ? EXIT_SUCCESS : EXIT_FAILURE;
}
