// The battle of bindings/battle, which must print the same checksum. It leaves its recording in a file.

#include "support.h"
#include <inttypes.h>

enum { RED, BLUE };
enum { TICKS = 240, REDS = 24, TANKS = 3, BLUES = 16, PLANES = 2 };

static void write_recording(const WarpathWorld *sim, const char *name) {
    WarpathSnapshot *recording;
    const uint8_t *bytes;
    size_t count;
    FILE *file = fopen(name, "wb");
    OK(warpath_recording(sim, &recording));
    OK(warpath_snapshot_bytes(recording, &bytes, &count));
    EXPECT(file && fwrite(bytes, 1, count, file) == count && fclose(file) == 0);
    warpath_snapshot_free(recording);
}

int main(int count, char **arguments) {
    EXPECT(count == 2);
    WarpathWorld *level;
    WarpathBridgeId bridge;
    WarpathLink ferry;
    uint32_t open_to = RED;
    OK(warpath_level_new(48, 32, &level));
    OK(warpath_set_terrain(level, cells(22, 0, 4, 32), WARPATH_TERRAIN_KIND_WATER));
    OK(warpath_add_bridge(level, cells(22, 12, 4, 6), 0.25f, &bridge));
    OK(warpath_link_init(&ferry, sizeof ferry, point(20.5f, 26.5f), point(27.5f, 26.5f), 1.5f));
    ferry.both_ways = true;
    OK(warpath_add_link(level, &ferry, NULL, 0, NULL));
    OK(warpath_set_height(level, cells(38, 2, 8, 6), 1.5f));
    OK(warpath_add_ramp(level, cells(34, 3, 4, 4), WARPATH_RAMP_AXIS_X));
    OK(warpath_place_gate(level, rectangle(18, 15, 1, 6), &open_to, 1, NULL));

    WarpathUnitClass tracked = unit_class(0.75f, 3), winged = unit_class(0.5f, 8);
    tracked.turn_rate = 120;
    tracked.acceleration = 6;
    winged.flying = true;
    WarpathClassId soldier = add_class(level, unit_class(0.375f, 4));
    WarpathClassId tank = add_class(level, tracked);
    WarpathClassId plane = add_class(level, winged);

    WarpathWorld *sim = start_sim(level);
    OK(warpath_start_recording(sim, 20));
    WarpathUnitId red[REDS], tanks[TANKS], blue[BLUES], planes[PLANES];
    OK(warpath_spawn_near(sim, soldier, RED, point(8, 16), REDS, red));
    OK(warpath_spawn_near(sim, tank, RED, point(8, 6), TANKS, tanks));
    OK(warpath_spawn_near(sim, soldier, BLUE, point(40, 20), BLUES, blue));
    OK(warpath_spawn_near(sim, plane, BLUE, point(42, 4), PLANES, planes));

    for (int tick = 0; tick < TICKS; tick++) {
        WarpathOrder order;
        switch (tick) {
        case 0:
            order = move_to(32, 16);
            OK(warpath_order(sim, red, REDS, &order, NULL));
            order = move_to(14, 24);
            order.facing = 90;
            order.has_facing = true;
            OK(warpath_order(sim, tanks, TANKS, &order, NULL));
            order = follow(tanks[0], 3);
            OK(warpath_order(sim, planes, PLANES, &order, NULL));
            break;
        case 40:
            OK(warpath_place_obstacle(sim, circle(30, 15, 1.5f), NULL));
            break;
        case 60:
            order = follow(red[0], 0.5f);
            OK(warpath_order(sim, blue, BLUES, &order, NULL));
            break;
        case 120:
            OK(warpath_destroy_bridge(sim, bridge));
            break;
        case 160:
            OK(warpath_remove(sim, tanks, 1));
            break;
        case 180:
            order = move_to(28, 16);
            order.kind = WARPATH_ORDER_KIND_FLEE;
            order.beyond = 12;
            OK(warpath_order(sim, blue, BLUES, &order, NULL));
            break;
        }
        OK(warpath_tick(sim, NULL, NULL));
    }

    write_recording(sim, arguments[1]);
    uint64_t checksum;
    OK(warpath_checksum(sim, &checksum));
    printf("%016" PRIx64 "\n", checksum);
    warpath_world_free(sim);
    return 0;
}
