// The reader of numbers. The input's length chooses the flags. A list that is read must
// read the same again from its clean text.
#include "hooks.h"

#include "numbers.h"

void parse(const uint8_t *data, size_t size) {
    put_file("in.txt", data, size);
    const char *const columns[] = {NULL, "1", "2", "cm"};
    List list = read_text("in.txt", (Format){size % (COMMA_UNKNOWN + 1), columns[size / 4 % 4],
                                             size / 16 % 2, size / 32 % 2});
    expect_success();
    remove("out.txt");
    FILE *file = fopen("out.txt", "wb");
    for (size_t i = 0; i < list.count; i++) {
        if (list.type == I64)
            fprintf(file, "%lld\n", (long long)((int64_t *)list.values)[i]);
        else
            fprintf(file, "%.17e\n", ((double *)list.values)[i]);
    }
    fclose(file);
    List again = read_text("out.txt", (Format){COMMA_UNKNOWN});
    if (again.count != list.count || again.type != list.type)
        abort();
    for (size_t i = 0; i < list.count; i++)
        if (key_at(&list, i) != key_at(&again, i))
            abort();
    free(again.values);
    free(list.values);
}
