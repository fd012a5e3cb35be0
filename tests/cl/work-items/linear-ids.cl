/*!
# OpenCL C 6.15.1: the queries that came with 2.0. A linear id counts with x fastest, and leaves the offset out.
[config]
name: Linear ids and the enqueued local size
clc_version: 3.0 or 2.0

[test]
name: 3d with an offset
dimensions: 3
global_size: 4 3 2
local_size: 2 3 2
global_offset: 5 6 7
arg_out: global_id buffer uint[] series 0 1
arg_out: local_id buffer uint[] = i % 2 + 2 * (i / 4)
arg_out: enqueued buffer uint[72] repeat 2 3 2
!*/

uint from_start(uint d) { return get_global_id(d) - get_global_offset(d); }

kernel void linear_ids(global uint *global_id, global uint *local_id, global uint *enqueued) {
    uint place = (from_start(2) * get_global_size(1) + from_start(1)) * get_global_size(0) + from_start(0);
    global_id[place] = get_global_linear_id();
    local_id[place] = get_local_linear_id();
    for (uint d = 0; d < 3; d++) enqueued[3 * place + d] = get_enqueued_local_size(d);
}
