/* Between the referee and our own engines only. */
#pragma once

/* Names a file of zeros, in which the engines that solve one tournament may share what they learn.
 */
#define SHARED_TABLE_VARIABLE "REFEREE_SHARED_TABLE"
