#!/bin/sh
# peers.sh BUILD CHAPTER...: builds the adapters of the libraries that are installed and suit the
# device, then compares each chapter's `fast` with them.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
build=$(cd "$1" && pwd)
shift
mkdir -p "$build/peers"
cd "$build/peers"
adapters=

# adapter SOURCE ADVICE COMPILER FLAGS...: the flags follow the source, so they may name libraries.
adapter() {
    source=$here/$1 object=./${1%.*}.so advice=$2 compiler=$3
    shift 3
    if [ -n "$(find "$object" -newer "$source" -newer "$here/peer.h" 2>/dev/null)" ] ||
        "$compiler" -O2 -shared "$source" -o "$object" "$@" 2>"$object.log"; then
        adapters="$adapters $object"
    else
        echo "Left out: $advice. The compiler's words are in $PWD/$object.log"
    fi
}

kind=$("$build/$1/peers" --kind)
if [ "$kind" = cpu ]; then
    adapter memcpy.c "the copy, which needs a compiler with OpenMP" "${CC:-cc}" -fPIC -fopenmp
    adapter opencv.cpp "OpenCV (apt-get install g++ libopencv-imgproc-dev)" "${CXX:-c++}" -fPIC \
        -I/usr/include/opencv4 -I/usr/local/include/opencv4 -lopencv_imgproc -lopencv_core
    adapter stl.cpp "std::nth_element (apt-get install g++)" "${CXX:-c++}" -fPIC -fopenmp \
        -O3 -march=native
    adapter fftw.c "FFTW (apt-get install libfftw3-dev)" "${CC:-cc}" -fPIC -lfftw3f_threads -lfftw3f
    adapter openblas.c "OpenBLAS (apt-get install libopenblas-dev)" "${CC:-cc}" -fPIC -fopenmp \
        -O3 -march=native -lopenblas
    echo "NPP, CUB and cuFFT run on an NVIDIA GPU with the CUDA toolkit: set OPENCL_DEVICE=gpu."
else
    adapter cuda.cu "NPP, CUB, cuFFT and the copy (install NVIDIA's CUDA toolkit, with nvcc on PATH)" nvcc \
        -std=c++17 -arch=native -Xcompiler -fPIC -lnppif -lnppc -lcufft
    echo "OpenCV, std::nth_element, FFTW and OpenBLAS run on a CPU: set OPENCL_DEVICE=cpu."
fi
adapter vkfft.c "VkFFT (apt-get install libvkfft-dev)" "${CC:-cc}" -fPIC -lOpenCL -lm

for chapter in "$@"; do
    # shellcheck disable=SC2086 # one word an adapter
    "$build/$chapter/peers" $adapters
    for script in "$here/../../$chapter"/peers*.py; do
        [ -f "$script" ] || continue
        for python in ${PYTHONS:-python3}; do
            if "$python" -c 'import numpy' 2>/dev/null; then
                "$python" "$script" "$build" "$kind"
            else
                echo "Left out: NumPy, which $python lacks (apt-get install python3-numpy, or set PYTHONS)."
            fi
        done
    done
done
sh "$here/files.sh" "$build" "$@"
