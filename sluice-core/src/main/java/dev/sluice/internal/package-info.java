/** Not API: anything under this package may change in any release. */
@NullMarked
package dev.sluice.internal;

import org.jspecify.annotations.NullMarked;
