package org.clgauge.api;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Says what a case needs of the device and of its process. A case whose buffers cannot fit is
 * {@code unsupported} without being started. One on a method replaces one on its class.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.TYPE, ElementType.METHOD})
public @interface Needs {
  /** How many buffers, each as large as the parameter {@code size}, are on the device at once. */
  int buffers() default 0;

  /** How many copies of that size are in the host's memory at once. */
  int hostCopies() default 0;

  /** The name of a parameter that multiplies both numbers. */
  String times() default "";

  /**
   * Whether the case must have a process to itself, because it would disturb other cases or be
   * disturbed by what they leave behind.
   */
  boolean freshProcess() default false;

  /**
   * Whether the cases of this benchmark must be kept from those of others. They still share one
   * process with each other, which saves about a second a case on a GPU.
   */
  boolean ownProcess() default false;

  /**
   * Whether the drivers' compile caches must point at a folder that lasts for one command. The
   * user's own caches are then neither filled nor believed.
   */
  boolean scratchCaches() default false;
}
