// How kth_1_original.cl finds a median and chooses one of the parts s1, s2 and s3.

// Sorts the values in place (Shell's method), and returns the lower median.
word median_by_sorting(global word *values, uint count) {
    for (uint gap = count; gap > 1;) {
        gap = gap / 3 + 1;
        for (uint i = gap; i < count; i++) {
            word moving = values[i];
            uint j = i;
            for (; j >= gap && KEY_OF(values[j - gap]) > KEY_OF(moving); j -= gap)
                values[j] = values[j - gap];
            values[j] = moving;
        }
    }
    return values[(count - 1) / 2];
}

// Narrows the search to the part that holds its rank, given the sizes of s1 and s3.
void choose_part(global Search *search, uint s1, uint s3) {
    uint s1_and_s2 = search->length - s3;
    if (search->rank < s1) {
        search->high = search->pivot - 1;
        search->length = s1;
    } else if (search->rank < s1_and_s2) {
        search->low = search->high = search->pivot;
    } else {
        search->low = search->pivot + 1;
        search->length = s3;
        search->rank -= s1_and_s2;
    }
}
