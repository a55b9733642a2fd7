// Loads, runs, destroys and unloads the library 100 times, as an editor does.

#define _POSIX_C_SOURCE 200809L

#include <dirent.h>
#include <dlfcn.h>
#include <malloc.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include <matter.h>

#define REQUIRE(condition)                                                                                             \
    if (!(condition)) fprintf(stderr, "line %d: %s\n", __LINE__, #condition), exit(1)
#define CALL(name, ...) (__extension__(__typeof__(name) *) dlsym(library, #name))(__VA_ARGS__)
#define OK(...) REQUIRE(CALL(__VA_ARGS__) == MATTER_OK)

static void *library;
static pthread_barrier_t meeting;

static int count_threads(void) {
    DIR *tasks = opendir("/proc/self/task");
    int count = 0;
    for (struct dirent *task; (task = readdir(tasks));) count += task->d_name[0] != '.';
    closedir(tasks);
    return count;
}

// The kernel lists a thread for a moment after it has been joined.
static int comes_down_to(int threads) {
    const struct timespec moment = {0, 1000000};
    for (int wait = 0; wait < 1000 && count_threads() > threads; ++wait) nanosleep(&moment, NULL);
    return count_threads() == threads;
}

static uint64_t run(uint32_t threads, uint32_t kind) {
    const int before = count_threads();
    static uint8_t pixels[256 * 256 * 4];
    MatterScene scene;
    MatterSimulationOptions options;
    MatterSimulation world;
    MatterSimulationInfo info;
    MatterBackend backend;
    MatterRenderer renderer;
    MatterView view;
    uint64_t hash;
    OK(matter_scene_built_in, "volcano", &scene);
    OK(matter_simulation_options_defaults, &options, sizeof options);
    options.threads = threads;
    OK(matter_scene_start, scene, &options, &world);
    OK(matter_simulation_step, world, 5);
    REQUIRE(threads == 1 ? count_threads() == before : count_threads() > before);
    if (CALL(matter_backend_create, kind, &backend) == MATTER_ERROR_BACKEND) puts("no backend"), exit(0);
    OK(matter_simulation_set_backend, world, backend);
    OK(matter_destroy, backend.id);
    OK(matter_simulation_step, world, 5);
    OK(matter_simulation_info, world, &info, sizeof info);
    REQUIRE(info.is_on_gpu == (kind == MATTER_BACKEND_GPU));
    OK(matter_renderer_create, threads, &renderer);
    OK(matter_view_defaults, &view, sizeof view);
    view.width = view.height = 256;
    OK(matter_renderer_draw, renderer, world, &view, pixels, sizeof pixels);
    OK(matter_simulation_hash, world, &hash);
    OK(matter_destroy, scene.id);
    OK(matter_destroy, renderer.id);
    OK(matter_destroy, world.id);
    return hash;
}

// A thread of the host's that has a message of the library's, and ends after the unload.
static void *outlast(void *unused) {
    REQUIRE(CALL(matter_destroy, 0) == MATTER_ERROR_HANDLE);
    pthread_barrier_wait(&meeting);
    pthread_barrier_wait(&meeting);
    return unused;
}

static int cycle;
static uint32_t backend_kind;

// The first cycle is on the CPU, and each later one has to reach its hash.
static void *run_cycle(void *unused) {
    static uint64_t first;
    const uint64_t hash = run(1 + (uint32_t)cycle % 4, cycle ? backend_kind : MATTER_BACKEND_CPU);
    if (cycle == 0) first = hash;
    REQUIRE(hash == first);
    return unused;
}

// reload LIBRARY CYCLES BACKEND. The main thread never calls in, since glibc would then keep the library for it.
int main(int count, char **arguments) {
    size_t early_heap = 0;
    int unmapped = 0;
    REQUIRE(count == 4 && pthread_barrier_init(&meeting, NULL, 2) == 0);
    backend_kind = (uint32_t)atoi(arguments[3]);
    for (; cycle < atoi(arguments[2]); ++cycle) {
        pthread_t runner, other;
        REQUIRE((library = dlopen(arguments[1], RTLD_NOW)));
        REQUIRE(pthread_create(&other, NULL, outlast, NULL) == 0);
        pthread_barrier_wait(&meeting);
        REQUIRE(pthread_create(&runner, NULL, run_cycle, NULL) == 0 && pthread_join(runner, NULL) == 0);
        REQUIRE(dlclose(library) == 0);
        pthread_barrier_wait(&meeting);
        REQUIRE(pthread_join(other, NULL) == 0 && comes_down_to(1));
        // Now that no thread holds it, a second close can unmap it.
        REQUIRE(dlclose(dlopen(arguments[1], RTLD_NOW)) == 0);
        library = dlopen(arguments[1], RTLD_NOW | RTLD_NOLOAD);
        unmapped += !library;
        if (cycle == 19) early_heap = mallinfo2().uordblks;
    }
    // Under 1 KiB a cycle, and what malloc keeps at hand varies by a few KiB.
    REQUIRE(unmapped || early_heap == 0 || mallinfo2().uordblks < early_heap + 65536);
    printf("%d thread, unmapped %d times\n", count_threads(), unmapped);
    return 0;
}
