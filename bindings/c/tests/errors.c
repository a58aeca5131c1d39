// Mistakes become a code and a message, and change nothing.

#include "support.h"
#include <math.h>

static uint64_t checksum_of(const WarpathWorld *sim) {
    uint64_t checksum;
    OK(warpath_checksum(sim, &checksum));
    return checksum;
}

static void a_level_refuses_bad_values_and_stays_usable(void) {
    WarpathClassId soldier;
    WarpathWorld *level = walled_level(&soldier), *none = NULL;
    WarpathUnitClass slow = unit_class(0.4f, 0);
    float heights[3] = {0, 0, 0};
    REFUSED(warpath_level_new(0, 8, &none), INVALID_VALUE, "");
    EXPECT(none == NULL);
    REFUSED(warpath_level_new(8, 8, NULL), NULL_POINTER, "`level`");
    REFUSED(warpath_add_class(level, &slow, NULL), INVALID_VALUE, "speed");
    REFUSED(warpath_set_solid(level, cells(30, 0, 8, 1), true), OFF_MAP, "");
    REFUSED(warpath_set_terrain(level, cells(0, 0, 1, 1), WARPATH_TERRAIN_COUNT), LIMIT_EXCEEDED, "terrain");
    REFUSED(warpath_add_ramp(level, cells(0, 0, 1, 1), 7), INVALID_VALUE, "no axis 7");
    REFUSED(warpath_load_heights(level, heights, 3), INVALID_VALUE, "3");
    REFUSED(warpath_spawn(level, soldier, 0, point(1, 1), NULL), INVALID_VALUE, "no edit of the map");
    REFUSED(warpath_tick(level, NULL, NULL), WRONG_WORLD, "a simulation");
    warpath_world_free(start_sim(level));
}

static void a_simulation_is_left_as_it_was(void) {
    WarpathClassId soldier;
    WarpathWorld *sim = start_sim(walled_level(&soldier));
    WarpathUnitId units[2];
    WarpathVec3 place;
    WarpathOrder order = move_to(5, 5), nowhere = move_to(NAN, 5), blank;
    memset(&blank, 0, sizeof blank);
    OK(warpath_spawn_near(sim, soldier, 0, point(8, 8), 2, units));
    OK(warpath_remove(sim, &units[1], 1));
    uint64_t before = checksum_of(sim);

    REFUSED(warpath_order(NULL, units, 1, &order, NULL), NULL_POINTER, "`world`");
    REFUSED(warpath_order(sim, NULL, 1, &order, NULL), NULL_POINTER, "`units`");
    REFUSED(warpath_order(sim, units, 1, NULL, NULL), NULL_POINTER, "`order`");
    REFUSED(warpath_order(sim, NULL, 0, &order, NULL), BAD_UNIT_LIST, "");
    REFUSED(warpath_order(sim, units, 2, &order, NULL), UNKNOWN_ID, "stale");
    REFUSED(warpath_order(sim, units, 1, &nowhere, NULL), INVALID_VALUE, "NaN");
    REFUSED(warpath_order(sim, units, 1, &blank, NULL), INVALID_VALUE, "not initialised");
    REFUSED(warpath_order(sim, units, SIZE_MAX, &order, NULL), INVALID_VALUE, "`units`");
    REFUSED(warpath_position(sim, units[1], &place), UNKNOWN_ID, "unit");
    REFUSED(warpath_position(sim, units[0], NULL), NULL_POINTER, "`position`");
    REFUSED(warpath_load_heights(sim, NULL, 0), WRONG_WORLD, "a level");
    REFUSED(warpath_restore((const uint8_t *)"not a snapshot at all", 21, NULL, &sim), NOT_A_SNAPSHOT, "");
    EXPECT(checksum_of(sim) == before);
    warpath_world_free(sim);
    warpath_world_free(NULL);
}

static void a_struct_from_an_older_header_gets_defaults(void) {
    struct OldConfig {
        uint32_t size, threads;
    } *old = (struct OldConfig *)malloc(sizeof *old);
    WarpathClassId soldier;
    WarpathWorld *level = walled_level(&soldier), *sim;
    WarpathStats stats;
    WarpathConfig newer;
    OK(warpath_config_init((WarpathConfig *)(void *)old, sizeof *old));
    old->threads = 1;
    OK(warpath_sim_new(level, (WarpathConfig *)(void *)old, &sim));
    OK(warpath_stats(sim, &stats, sizeof stats));
    EXPECT(stats.tick_hz == 20);
    REFUSED(warpath_config_init(&newer, sizeof newer + 4), INVALID_VALUE, "newer");
    free(old);
    warpath_world_free(level);
    warpath_world_free(sim);
}

int main(void) {
    EXPECT(strcmp(warpath_last_error(), "") == 0);
    a_level_refuses_bad_values_and_stays_usable();
    a_simulation_is_left_as_it_was();
    a_struct_from_an_older_header_gets_defaults();
    return 0;
}
