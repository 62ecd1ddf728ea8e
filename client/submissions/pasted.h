#pragma once

/*
 * What a student pasted into a site's editor, as plain text again. Each returns a new string, or
 * NULL if they wrote nothing.
 */

/* If the page has blocks of code, it is only those. */
char *pasted_from_page(const char *html);

/* From the "Submission Field" of Blackboard's receipt. */
char *pasted_from_receipt(const char *receipt);
