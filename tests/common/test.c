// The tests of common/, and of the tests' own tools. With --planted-race it only runs a faulty
// kernel, which `make oclgrind` must catch.
#include "cases.h"

#include <math.h>
#include <string.h>

const KernelFile kernel_files[] = {{"value.h", "#define VALUE (BASE + 2)"},
                                   {"write.cl",
                                    "#include \"value.h\"\n"
                                    "kernel void run(global uint *out) { out[0] = VALUE; }"},
                                   {"race.cl", "kernel void run(global uint *out) {\n"
                                               "    local uint shared[2];\n"
                                               "    size_t i = get_local_id(0);\n"
                                               "    shared[i] = i;\n"
                                               "    out[i] = shared[1 - i]; // without a barrier\n"
                                               "}"},
                                   {0}};

static void run_kernel(const char *file, size_t items, cl_uint out[2]) {
    Program *program = program_build(new_run(&(Step){"test", file}), "-DBASE=40");
    cl_kernel kernel = program_kernel(program, "run");
    cl_int status;
    cl_mem buffer = clCreateBuffer(device->context, CL_MEM_READ_WRITE, 8, NULL, &status);
    CHECK_STATUS(clCreateBuffer, status);
    CHECK(clSetKernelArg(kernel, 0, sizeof(cl_mem), &buffer));
    CHECK(clEnqueueNDRangeKernel(device->queue, kernel, 1, NULL, &items, &items, 0, NULL, NULL));
    CHECK(clEnqueueReadBuffer(device->queue, buffer, CL_TRUE, 0, 8, out, 0, NULL, NULL));
    CHECK(clReleaseMemObject(buffer));
}

static void test_program(void) {
    cl_uint out[2];
    run_kernel("write.cl", 1, out);
    check(out[0] == 42, "a kernel sees its include and its macro");
    check(out[1] == POISON, "what a kernel does not write is poison");
    float as_float;
    memcpy(&as_float, &out[1], sizeof as_float);
    check(isnan(as_float), "poison is a NaN");
}

static void test_repeats(void) {
    for (int repeat = 0; repeat <= 3; repeat += 3) {
        Run *run = new_run(NULL);
        run->repeat = repeat;
        int laps = 0;
        while (run_again(run))
            laps++;
        check(laps == repeat + 1, "--repeat %d makes %d runs", repeat, repeat + 1);
    }
}

int main(int argc, char **argv) {
    check_start(argc, argv);
    if (argc > 1 && strcmp(argv[1], "--planted-race") == 0) {
        run_kernel("race.cl", 2, (cl_uint[2]){0});
        return check_finish();
    }
    test_program();
    test_repeats();
    test_files();
    return check_finish();
}
