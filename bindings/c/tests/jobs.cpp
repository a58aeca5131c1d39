// A world that works on an engine's threads.

#include "support.h"
#include <filesystem>
#include <thread>
#include <warpath.hpp>

static auto thread_count() {
    return std::distance(std::filesystem::directory_iterator("/proc/self/task"), {});
}

// Enough units for a tick to be shared out.
static uint64_t march(const warpath::Config &config, long threads_meanwhile = 0) {
    warpath::World level = warpath::new_level(128, 128);
    warpath::ClassId soldier = level.add_class(warpath::make_class(0.4f, 4));
    warpath::World sim = warpath::new_sim(level, config);
    sim.order(sim.spawn_in(soldier, 0, {4, 4}, {100, 100}, 4000), warpath::make_order({120, 120}));
    for (int tick = 0; tick < 5; tick++) {
        sim.tick();
    }
    EXPECT(threads_meanwhile == 0 || thread_count() == threads_meanwhile);
    return sim.checksum();
}

int main() {
    warpath::Config config = warpath::make_config();
    config.threads = 1;
    uint64_t alone = march(config);

    // An engine that is too busy runs its jobs only after the world has gone.
    std::vector<WarpathJob *> late;
    config.threads = 3;
    config.context = &late;
    config.enqueue = [](void *jobs, WarpathJob *job) { static_cast<decltype(late) *>(jobs)->push_back(job); };
    EXPECT(march(config, 1) == alone && late.size() == 2);
    for (WarpathJob *job : late) {
        warpath_job_run(job);
    }

    std::vector<std::jthread> threads;
    config.context = &threads;
    config.enqueue = [](void *all, WarpathJob *job) {
        static_cast<decltype(threads) *>(all)->emplace_back(warpath_job_run, job);
    };
    EXPECT(march(config) == alone && !threads.empty());
}
