/*!
# OpenCL C 6.15.8: what one work-item stores before a barrier, the rest of its group reads after it.
[config]
name: Exchanging values across a barrier
clc_version_min: 11
kernel_name: through_local

# Each group reverses its part of the input.

[test]
name: neighbours swap values
global_size: 8
local_size: 2
arg_in:  1 buffer int[] series 10 1
arg_in:  2 local int[2]
arg_out: 0 buffer int[] 11 10  13 12  15 14  17 16

[test]
name: a group of one does not wait
global_size: 3
local_size: 1
arg_in:  1 buffer int[] 7 8 9
arg_in:  2 local int[1]
arg_out: 0 buffer int[] 7 8 9

[test]
name: a group whose size is a prime
global_size: 67
local_size: 67
arg_in:  1 buffer int[] series 1 1
arg_in:  2 local int[67]
arg_out: 0 buffer int[] series 67 -1

[test]
name: a group of 256
global_size: 256
local_size: 256
arg_in:  1 buffer int[] series 1 1
arg_in:  2 local int[256]
arg_out: 0 buffer int[] series 256 -1

[test]
name: a 3d group waits in every dimension
dimensions: 3
global_size: 5 3 2
local_size: 5 3 2
arg_in:  1 buffer int[] series 1 1
arg_in:  2 local int[30]
arg_out: 0 buffer int[] series 30 -1

[test]
name: the global flag publishes global stores
kernel_name: through_global
global_size: 128
local_size: 64
arg_in:  0 buffer int[] series 0 1
arg_out: 0 buffer int[] \
     63  62  61  60  59  58  57  56  55  54  53  52  51  50  49  48 \
     47  46  45  44  43  42  41  40  39  38  37  36  35  34  33  32 \
     31  30  29  28  27  26  25  24  23  22  21  20  19  18  17  16 \
     15  14  13  12  11  10   9   8   7   6   5   4   3   2   1   0 \
    127 126 125 124 123 122 121 120 119 118 117 116 115 114 113 112 \
    111 110 109 108 107 106 105 104 103 102 101 100  99  98  97  96 \
     95  94  93  92  91  90  89  88  87  86  85  84  83  82  81  80 \
     79  78  77  76  75  74  73  72  71  70  69  68  67  66  65  64

[test]
name: both flags publish both kinds of store
kernel_name: through_both
global_size: 64
local_size: 64
arg_in:  1 buffer int[] series 1 1
arg_in:  2 local int[64]
arg_out: 0 buffer int2[] series 128 -1
arg_out: 1 buffer int[] series 2 2
!*/

size_t rank(void) {
    return (get_local_id(2) * get_local_size(1) + get_local_id(1)) * get_local_size(0) + get_local_id(0);
}

kernel void through_local(global int *out, global int *in, local int *scratch) {
    size_t size = get_local_size(0) * get_local_size(1) * get_local_size(2);
    size_t place = get_group_id(0) * size + rank();
    scratch[rank()] = in[place];
    barrier(CLK_LOCAL_MEM_FENCE);
    out[place] = scratch[size - 1 - rank()];
}

kernel void through_global(global int *data) {
    global int *part = data + get_group_id(0) * get_local_size(0);
    size_t me = get_local_id(0), opposite = get_local_size(0) - 1 - me;
    int value = part[me];
    barrier(CLK_GLOBAL_MEM_FENCE);
    part[opposite] = ~value;
    barrier(CLK_GLOBAL_MEM_FENCE);
    part[me] = ~part[me];
}

kernel void through_both(global int2 *out, global int *even, local int *odd) {
    size_t me = get_local_id(0), opposite = get_local_size(0) - 1 - me;
    even[me] *= 2;
    odd[me] = even[me] - 1;
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    out[me] = (int2)(even[opposite], odd[opposite]);
}
