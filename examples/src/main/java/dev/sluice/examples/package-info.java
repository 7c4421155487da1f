/** Each program finds its region, endpoint and credentials as the AWS SDK does. */
@NullMarked
package dev.sluice.examples;

import org.jspecify.annotations.NullMarked;
