package org.clgauge.declare;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * The buffers of {@code size} bytes that a case needs at once, so that one that cannot fit is
 * {@code unsupported} without a fork. One on a method replaces one on its class.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.TYPE, ElementType.METHOD})
public @interface Holds {
  /** Buffers in the device's memory. */
  int buffers();

  /** Copies in the host's memory. */
  int hostCopies() default 0;

  /** A parameter that multiplies both numbers. */
  String times() default "";
}
