// OpenCL C 6.3.1 and 6.7.3, C99 6.4.4.4 and 6.4.5: characters, strings and truth values.

/*!
[config]
name: Character, string and boolean literals
clc_version_min: 11

[test]
name: escapes, a signed char, true and false
kernel_name: characters
arg_out: 0 buffer int[] 65 10 9 0 92 39 65 126 -1 4 1 0

[test]
name: a string lies in constant memory and ends in a zero
kernel_name: strings
global_size: 6
arg_in:  1 buffer int[] 0
arg_out: 0 buffer char[] 97 34 1 50 122 0

[test]
name: adjacent strings are joined after their escapes are read
kernel_name: strings
global_size: 4
arg_in:  1 buffer int[] 1
arg_out: 0 buffer char[] 120 4 49 0
!*/

kernel void characters(global int *out) {
    *out++ = 'A';
    *out++ = '\n';
    *out++ = '\t';
    *out++ = '\0';
    *out++ = '\\';
    *out++ = '\'';
    *out++ = '\101';
    *out++ = '\x7e';
    *out++ = '\xff';
    *out++ = sizeof('A');
    *out++ = true;
    *out++ = false;
}

kernel void strings(global char *out, global const int *joined) {
    constant char *text = "a\"\0012z";
    if (*joined)
        text = "x\x4" "1";
    out[get_global_id(0)] = text[get_global_id(0)];
}
