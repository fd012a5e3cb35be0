// OpenCL C 6.15.12
//DEFINED
#define LINE(number) (memory + (copy * LINES + number) * STRIDE)
#define PLAIN (*(global uint *)LINE(3))
#define ARRIVALS LINE(4)
#define PEEK(place) atomic_load_explicit(place, memory_order_relaxed, SCOPE)

kernel void race(global atomic_uint *memory, global uint *values, uint test, uint threads, uint rounds) {
    //PLACE
    // No thread is promised progress while another waits, so all its waiting together has an end.
    int patience = 64 * rounds;
    for (uint round = 0; round < rounds; round++) {
        uint copy = team * rounds + round, last = 0, seen = 0;
        atomic_fetch_add_explicit(ARRIVALS, 1, memory_order_relaxed, SCOPE);
        while (patience > 0 && PEEK(ARRIVALS) < threads)
            patience--;
        switch (4 * test + thread) {
//BRANCHES
        }
        values[copy * threads + thread] = seen;
    }
}

// It also clears the variables for the next race.
kernel void gather(global uint *memory, global uint *values, global uint *outcomes, uint threads, uint lead) {
    uint copy = get_global_id(0), outcome = *ARRIVALS == threads ? lead : 0;
    for (uint thread = 0; thread < threads; thread++)
        outcome += values[copy * threads + thread];
    for (uint variable = 0; variable < 3; variable++)
        outcome = 10 * outcome + min(*LINE(variable), 9u);
    outcomes[copy] = outcome;
    for (uint line = 0; line < LINES; line++)
        *LINE(line) = 0;
}
