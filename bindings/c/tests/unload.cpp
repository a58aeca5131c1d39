// A host frees its last world, and unloads the library at once. The argument is the shared library.

#include <cstdlib>
#include <dlfcn.h>
#include <warpath.h>

#define LOADED(call) reinterpret_cast<decltype(&call)>(dlsym(library, #call))

// Without the wait, some thread is caught in code that has gone within a few rounds.
enum { ROUNDS = 200 };

int main(int count, char **arguments) {
    for (int round = 0; round < ROUNDS && count == 2; round++) {
        void *library = dlopen(arguments[1], RTLD_NOW);
        WarpathWorld *level = nullptr, *sim = nullptr;
        WarpathUnitClass soldier;
        WarpathConfig config;
        LOADED(warpath_config_init)(&config, sizeof config);
        config.threads = 8;
        LOADED(warpath_level_new)(8, 8, &level);
        LOADED(warpath_class_init)(&soldier, sizeof soldier, 0.4f, 4);
        LOADED(warpath_add_class)(level, &soldier, nullptr);
        if (LOADED(warpath_sim_new)(level, &config, &sim) != WARPATH_STATUS_OK) {
            return EXIT_FAILURE;
        }
        LOADED(warpath_world_free)(level);
        LOADED(warpath_world_free)(sim);
        dlclose(library);
    }
    return count == 2 ? EXIT_SUCCESS : EXIT_FAILURE;
}
