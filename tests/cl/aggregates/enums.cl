// C99 6.7.2.2: an enumerator is an int, one above the last unless it is given a value.

/*!
[config]
name: Enumerations

[test]
name: values count on from the last one given
kernel_name: values
arg_out: 0 buffer int[] 0 1 -3 -2 10 11 4

[test]
name: enumerators size arrays and label cases
kernel_name: classify
global_size: 3
arg_in:  1 buffer int[] -2 11 1
arg_out: 0 buffer int[] 11 1 -1
!*/

enum level { ZERO, ONE, LOW = -3, ABOVE_LOW, HIGH = ONE * 10, ABOVE_HIGH };

kernel void values(global int *out) {
    *out++ = ZERO;
    *out++ = ONE;
    *out++ = LOW;
    *out++ = ABOVE_LOW;
    *out++ = HIGH;
    *out++ = ABOVE_HIGH;
    *out++ = sizeof(HIGH);
}

kernel void classify(global int *out, global const int *in) {
    size_t i = get_global_id(0);
    switch ((enum level)in[i]) {
    case ABOVE_LOW: out[i] = sizeof(char[ABOVE_HIGH]); break;
    case ABOVE_HIGH: out[i] = ONE; break;
    default: out[i] = -1;
    }
}
