// OpenCL C 6.12 and C99 6.10.3: macro replacement.

/*!
[config]
name: Macros

[test]
name: replacement is textual and arguments may hold commas in parentheses
kernel_name: replace
arg_in:  1 buffer int[] 3 4
arg_out: 0 buffer int[] 19 49 4 3

[test]
name: an argument is expanded first unless it is pasted
kernel_name: paste
arg_out: 0 buffer int[] 12 70 80 3

[test]
name: an argument becomes a string with its spaces reduced
kernel_name: stringify
global_size: 8
arg_out: 0 buffer char[] 97 32 43 32 34 98 34 0

[test]
name: a macro is not expanded inside itself, and can be defined anew
kernel_name: rescan
arg_in:  1 buffer int[] 5
arg_out: 0 buffer int[] 6 5 10
!*/

#define BARE_SQUARE(x) x * x
#define SQUARE(x) ((x) * (x))
#define FIRST(a, b) a
#define NOTHING

kernel void replace(global int *out, global const int *in) {
    out[0] = BARE_SQUARE(in[0] + in[1]);
    out[1] = SQUARE(in[0] + in[1]);
    out[2] = FIRST(max(in[0], in[1]), 0);
    out[3] = NOTHING FIRST(, unused) in[0];
}

#define PASTE(a, b) a##b
#define EXPAND_AND_PASTE(a, b) PASTE(a, b)
#define SUFFIX 1

kernel void paste(global int *out) {
    int valueSUFFIX = 70, value1 = 80;
    out[0] = PASTE(1, 2);
    out[1] = PASTE(value, SUFFIX);
    out[2] = EXPAND_AND_PASTE(value, SUFFIX);
    out[3] = PASTE(, 3);
}

#define TEXT(x) #x
constant char text[] = TEXT(  a   +   "b" );

kernel void stringify(global char *out) { out[get_global_id(0)] = text[get_global_id(0)]; }

kernel void rescan(global int *out, global const int *in) {
    int count = *in;
#define count (count + 1)
    out[0] = count;
#undef count
    out[1] = count;
#define count (2 * count)
    out[2] = count;
}
