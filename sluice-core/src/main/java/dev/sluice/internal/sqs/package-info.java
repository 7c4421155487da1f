/** Every call to SQS, through the AWS SDK. */
@NullMarked
package dev.sluice.internal.sqs;

import org.jspecify.annotations.NullMarked;
