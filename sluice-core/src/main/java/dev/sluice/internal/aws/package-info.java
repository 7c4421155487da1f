/** The SDK's clients, and what its errors mean. */
@NullMarked
package dev.sluice.internal.aws;

import org.jspecify.annotations.NullMarked;
