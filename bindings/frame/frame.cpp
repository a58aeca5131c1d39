// The work of main.rs, through the C interface.

#include <algorithm>
#include <chrono>
#include <warpath.hpp>

using namespace warpath;

constexpr size_t UNITS = 10'000, CALLS = 1000, ROUNDS = 25, FIRST_TICKS = 40;
constexpr Point TARGET{480, 256};

static Point strewn(size_t index) {
    return {index * 37 % 509 + 1.5f, index * 101 % 509 + 1.5f};
}

static void measure(auto prepare, auto work) {
    std::chrono::duration<double, std::micro> least = std::chrono::hours(1);
    for (size_t round = 0; round < ROUNDS; round++) {
        prepare();
        auto start = std::chrono::steady_clock::now();
        work();
        least = std::min<decltype(least)>(least, std::chrono::steady_clock::now() - start);
    }
    std::printf("%.0f\n", least.count());
}

static void measure(auto work) {
    measure([] {}, work);
}

int main() {
    World level = new_level(512, 512);
    for (uint32_t block = 0; block < 256; block++) {
        level.set_solid({block % 16 * 32 + 8, block / 16 * 32 + 8, 12, 12}, true);
    }
    ClassId soldier = level.add_class(make_class(0.4f, 4));
    Config config = make_config();
    config.threads = 1;
    World sim = new_sim(level, config);
    std::vector army = sim.spawn_in(soldier, 0, {0, 0}, {256, 512}, UNITS);
    sim.order(army, make_order(TARGET));
    for (size_t tick = 0; tick < FIRST_TICKS; tick++) {
        sim.tick();
    }

    std::vector<Vec3> places(UNITS);
    std::vector<UnitId> found(4);
    std::vector<Query> queries;
    Paths paths = new_paths();
    for (size_t call = 0; call < CALLS; call++) {
        queries.push_back(make_query(soldier, strewn(call), strewn(call + CALLS)));
    }
    auto tick = [&] { sim.tick(); };
    auto look_round = [&] {
        for (size_t call = 0; call < CALLS; call++) {
            sim.nearest_units({strewn(call).x, strewn(call).y}, 8, {}, found);
        }
    };
    auto order_each = [&] {
        for (size_t call = 0; call < CALLS; call++) {
            sim.order({&army[call], 1}, make_order(strewn(call)));
        }
    };
    auto cancel = [&] {
        sim.order(army, make_order(TARGET));
        sim.hold(army);
    };
    size_t cancelled = 0;
    measure(tick);
    measure([&] { sim.interpolate(0.5f, places); });
    measure([&] { std::ranges::for_each(army, [&](UnitId unit) { sim.order_of(unit); }); });
    measure(look_round);
    measure([&] { sim.solve(queries, {}, paths); });
    measure(tick, order_each);
    measure(cancel,
            [&] { cancelled = std::ranges::count(sim.tick(), WARPATH_EVENT_KIND_CANCELLED, &UnitEvent::kind); });
    return cancelled == UNITS ? EXIT_SUCCESS : EXIT_FAILURE;
}
