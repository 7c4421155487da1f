/** The whole job on an embedded SQS. The only package that may load the testkit. */
@NullMarked
package dev.sluice.cli.demo;

import org.jspecify.annotations.NullMarked;
