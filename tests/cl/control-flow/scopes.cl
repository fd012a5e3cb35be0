// C99 6.2.1 and 6.2.4: an inner name hides an outer one, and an initialiser runs each time it is reached.

/*!
[config]
name: Scopes

[test]
name: an inner declaration hides the outer one until its block ends
kernel_name: hide
arg_in:  1 buffer int[] 5
arg_out: 0 buffer int[] 1000 6 7 5

[test]
name: an array in a loop is initialised on every trip
kernel_name: fresh
arg_in:  1 buffer int[] 1 1 0 1
arg_out: 0 buffer int[] 31 31 31 31
!*/

constant int x = 1000;

kernel void hide(global int *out, global const int *in) {
    out[0] = x;
    int x = *in;
    {
        int outer = x, x = outer + 1;
        out[1] = x;
    }
    for (int x = 7; x < 8; x++)
        out[2] = x;
    out[3] = x;
}

kernel void fresh(global int *out, global const int *index) {
    for (int k = 0; k < 4; k++) {
        int pair[2] = {10, 20};
        pair[index[k]]++;
        out[k] = pair[0] + pair[1];
    }
}
