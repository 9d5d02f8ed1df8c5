// The C++ library's selection, on one core and in GNU's parallel form. Both reorder their list, so
// each run gets a fresh copy, off the clock.
#include "peer.h"

#include <algorithm>
#include <cstring>
#include <parallel/algorithm>
#include <vector>

template <typename T, bool parallel> static void nth(const Task *task) {
    std::vector<T> list(task->width / sizeof(T));
    auto wanted = list.begin() + task->rank;
    while (task->again()) {
        task->pause(true);
        std::memcpy(list.data(), task->in, task->width);
        task->pause(false);
        if (parallel)
            __gnu_parallel::nth_element(list.begin(), wanted, list.end());
        else
            std::nth_element(list.begin(), wanted, list.end());
    }
    std::memcpy(task->out, &*wanted, sizeof(T));
}

const Peer peers[] = {{"std::nth_element", "select i32", 0, nth<int32_t, false>},
                      {"std::nth_element", "select f32", 0, nth<float, false>},
                      {"__gnu_parallel::nth_element", "select i32", 0, nth<int32_t, true>},
                      {"__gnu_parallel::nth_element", "select f32", 0, nth<float, true>},
                      {}};
