// What the tests share. It is written in what C99 and C++ have in common.
#pragma once

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <warpath.h>

#define EXPECT(condition) expect(condition, #condition, __FILE__, __LINE__)
#define OK(call) EXPECT((call) == WARPATH_STATUS_OK)
#define REFUSED(call, status, words) EXPECT((call) == WARPATH_STATUS_##status && strstr(warpath_last_error(), words))

static inline void expect(bool holds, const char *text, const char *file, int line) {
    if (!holds) {
        fprintf(stderr, "%s:%d: expected %s\nlast error: %s\n", file, line, text, warpath_last_error());
        exit(EXIT_FAILURE);
    }
}

static inline WarpathVec2 vec2(float x, float y) {
    WarpathVec2 made = {x, y};
    return made;
}

static inline WarpathPoint point(float x, float y) {
    WarpathPoint made = {x, y, 0, false};
    return made;
}

static inline WarpathCellRect cells(uint32_t x, uint32_t y, uint32_t width, uint32_t height) {
    WarpathCellRect made = {x, y, width, height};
    return made;
}

static inline WarpathShape rectangle(float x, float y, float width, float length) {
    WarpathShape made = {{x, y}, {width, length}, 0, 0};
    return made;
}

static inline WarpathShape circle(float x, float y, float radius) {
    WarpathShape made = {{x, y}, {0, 0}, 0, radius};
    return made;
}

static inline WarpathOrder move_to(float x, float y) {
    WarpathOrder order;
    OK(warpath_order_init(&order, sizeof order, point(x, y)));
    return order;
}

static inline WarpathOrder follow(WarpathUnitId unit, float within) {
    WarpathOrder order = move_to(0, 0);
    order.kind = WARPATH_ORDER_KIND_FOLLOW;
    order.unit = unit;
    order.within = within;
    return order;
}

static inline WarpathUnitClass unit_class(float radius, float speed) {
    WarpathUnitClass made;
    OK(warpath_class_init(&made, sizeof made, radius, speed));
    return made;
}

static inline WarpathClassId add_class(WarpathWorld *world, WarpathUnitClass added) {
    WarpathClassId id;
    OK(warpath_add_class(world, &added, &id));
    return id;
}

static inline bool is_near(WarpathVec3 place, float x, float y, float range) {
    return (place.x - x) * (place.x - x) + (place.y - y) * (place.y - y) <= range * range;
}

// 32 by 32 cells, with a wall at x = 16 that leaves a gap from y = 28 on.
static inline WarpathWorld *walled_level(WarpathClassId *soldier) {
    WarpathWorld *level;
    OK(warpath_level_new(32, 32, &level));
    OK(warpath_set_solid(level, cells(16, 0, 1, 28), true));
    *soldier = add_class(level, unit_class(0.4f, 4));
    return level;
}

// Frees the level.
static inline WarpathWorld *start_sim(WarpathWorld *level) {
    WarpathWorld *sim;
    WarpathConfig config;
    OK(warpath_config_init(&config, sizeof config));
    config.threads = 2;
    OK(warpath_sim_new(level, &config, &sim));
    warpath_world_free(level);
    return sim;
}
