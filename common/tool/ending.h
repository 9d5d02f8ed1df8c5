// An output's name does not choose its format, so a name that promises another gets a notice.
#ifndef ENDING_H
#define ENDING_H

typedef enum { AS_PGM, AS_SVG, AS_RAW } Written;
void check_ending(const char *path, Written format);

#endif
