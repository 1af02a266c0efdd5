// Registered under the name of IBM's driver. Every call that is not here goes straight to
// PostgreSQL's, at REAL, which this is linked to.

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CALL(name, ...) ((__typeof__(&name))dlsym(dlopen(REAL, RTLD_NOW), #name))(__VA_ARGS__)
enum { NULL_TERMINATED = -3 };

// IBM's keywords mean nothing to the real driver, so they are logged and its own are added.
short SQLDriverConnect(void *connection, void *window, char *text, short length, char *out, short size,
                       short *written, unsigned short completion) {
    int count = length == NULL_TERMINATED ? (int)strlen(text) : length;
    FILE *log = fopen(getenv("STAND_IN_LOG"), "a");
    fprintf(log, "%.*s\n", count, text);
    fclose(log);
    char whole[4096];
    snprintf(whole, sizeof whole, "%.*s%s", count, text, getenv("STAND_IN_KEYWORDS"));
    return CALL(SQLDriverConnect, connection, window, whole, NULL_TERMINATED, out, size, written, completion);
}

// One value gets a length that ODBC does not allow, as from a faulty driver.
short SQLGetData(void *statement, unsigned short column, short type, char *value, long size, long *length) {
    static const char FAULT[] = "(driver fault)";
    short outcome = CALL(SQLGetData, statement, column, type, value, size, length);
    if (outcome == 0 && *length == sizeof FAULT - 1 && memcmp(value, FAULT, *length) == 0) *length = -77;
    return outcome;
}
