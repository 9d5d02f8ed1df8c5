// What the comma in 1,234 is: the choices of --comma, and none.
#ifndef COMMA_H
#define COMMA_H

typedef enum { COMMA_DECIMAL, COMMA_THOUSANDS, COMMA_SEPARATOR, COMMA_UNKNOWN } Comma;

#endif
