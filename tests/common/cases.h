// What the two files of common/'s tests share.
#ifndef CASES_H
#define CASES_H

#include "harness.h"

void test_files(void);

#endif
