/** Every call to SNS, through the AWS SDK. */
@NullMarked
package dev.sluice.internal.sns;

import org.jspecify.annotations.NullMarked;
