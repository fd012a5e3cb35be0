// C99 6.8.6.2 and 6.8.6.3: break and continue act on the innermost loop.

/*!
[config]
name: Break and continue
global_size: 4
local_size: 4

[test]
name: continue runs the step of a for and the test of a do
kernel_name: skip
arg_in:  1 buffer int[] 1 2 5 8
arg_out: 0 buffer int[] 0 1 4 16
arg_out: 2 buffer int[] 1 1 9 16

[test]
name: break leaves only the inner loop
kernel_name: inner
arg_in:  1 buffer int[] 0 1 3 9
arg_out: 0 buffer int[] 400 404 412 420
!*/

/* Both loops add up odd numbers: those below the input, and those up to it. */
kernel void skip(global int *by_for, global const int *in, global int *by_do) {
    size_t i = get_global_id(0);
    by_for[i] = by_do[i] = 0;
    for (int k = 0; k < in[i]; k++) {
        if (k % 2 == 0)
            continue;
        by_for[i] += k;
    }
    int k = 0;
    do {
        if (++k % 2 == 0)
            continue;
        by_do[i] += k;
    } while (k < in[i]);
}

kernel void inner(global int *out, global const int *stop) {
    int count = 0;
    for (int row = 0; row < 4; row++) {
        for (int column = 0; column < 5; column++) {
            if (column == stop[get_global_id(0)])
                break;
            count++;
        }
        count += 100;
    }
    out[get_global_id(0)] = count;
}
