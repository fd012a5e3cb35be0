kernel void compare(global int *out, int x) {
    if (x = 1) // expected-warning {{assignment}}
        *out = 1;
    if ((x = 2)) // expected-no-warning {{assignment}}
        *out = 2;
}
