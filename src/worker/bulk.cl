kernel void count_up(global uint *words, uint first) {
    words[get_global_id(0)] = first + get_global_id(0);
}

// `words` holds parts of one length, end to end. Row n of the range counts what part n shares with the next.
kernel void count_equal(global uint *counts, global const uint4 *words, uint length) {
    global const uint4 *part = words + get_global_id(1) * length;
    uint count = 0;
    for (uint at = get_global_id(0); at < length; at += get_global_size(0)) {
        uint4 difference = part[at] ^ part[length + at];
        count += (difference.x | difference.y | difference.z | difference.w) == 0;
    }
    counts[get_global_id(1) * get_global_size(0) + get_global_id(0)] = count;
}
