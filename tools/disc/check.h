/* Checks anyone's disc against the Saturn's disc rules. */
#pragma once

#include "disc/image.h"

typedef enum Severity {
    SEVERITY_NOTE,
    SEVERITY_WARNING, /* Against Sega's standards, but known to start. */
    SEVERITY_ERROR,
} Severity;

typedef struct Finding {
    Severity severity;
    const char *rule; /* A fixed name, such as "track-length". */
    char *text;
} Finding;

/* An array of Finding. `boot_code_sha256` is BOOT_CODE_SHA256 outside tests. */
GArray *disc_check(const DiscImage *image, const char *boot_code_sha256);

/* What the checks' files share. */
typedef struct Check {
    const DiscImage *image;
    GArray *findings;
    guint32 load_address, header_size;
    guint32 sectors_used; /* Of track 1, by the file system; 0 if unknown. */
} Check;

/* Adds a finding, unless the rule has been broken often already. */
void check_report(Check *check, Severity severity, const char *rule, const char *format, ...)
    G_GNUC_PRINTF(4, 5);

#define BROKEN(...) check_report(check, SEVERITY_ERROR, __VA_ARGS__)

void check_header(Check *check, const char *boot_code_sha256);
void check_filesystem(Check *check);
