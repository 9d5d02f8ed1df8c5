// A closed stdin, stdout or stderr would hand its number to the next file that is opened.
#ifndef STREAMS_H
#define STREAMS_H

#include <fcntl.h>
#include <unistd.h>

// Fills the place of each closed one with a descriptor on which every use fails.
static inline void reserve_standard_streams(void) {
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        if (fcntl(stream, F_GETFD) < 0)
            open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY);
}

#endif
