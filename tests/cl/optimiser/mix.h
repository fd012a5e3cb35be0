/* Adds twice the next work-item's value, in a group of four. All of them must call it. */
int mix_with_next(local int *ring, int value) {
    size_t me = get_local_id(0);
    ring[me] = value;
    barrier(CLK_LOCAL_MEM_FENCE);
    value += 2 * ring[(me + 1) % 4];
    barrier(CLK_LOCAL_MEM_FENCE);
    return value;
}
