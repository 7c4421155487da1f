/** Message bodies as JSON records. */
@NullMarked
package dev.sluice.internal.json;

import org.jspecify.annotations.NullMarked;
