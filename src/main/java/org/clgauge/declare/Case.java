package org.clgauge.declare;

import java.lang.annotation.ElementType;
import java.lang.annotation.Repeatable;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Cases to measure. Those on a method replace those on its class. */
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.TYPE, ElementType.METHOD})
@Repeatable(Case.Several.class)
public @interface Case {
  /** The smallest profile that includes them. */
  Profile from();

  /**
   * Each as {@code name=value}. Values with commas between them give one case per combination. A
   * parameter that is left out takes the first value of its {@code @Param}.
   */
  String[] params() default {};

  @Retention(RetentionPolicy.RUNTIME)
  @Target({ElementType.TYPE, ElementType.METHOD})
  @interface Several {
    Case[] value();
  }
}
