/* Names a version of Windows, which means nothing here. */
