package org.clgauge;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideOutsideOfPackages;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.io.File;
import java.nio.file.Files;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Holds the table in docs/architecture.md. */
class ArchitectureTest {
  private static final JavaClasses PRODUCT =
      new ClassFileImporter()
          .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
          .importPackages("org.clgauge");

  @ParameterizedTest
  @CsvSource({
    "model, ''",
    "declare, model",
    "cl, model",
    "gl, model cl",
    "measure, model declare cl gl",
    "bench, model declare cl gl measure",
    "child, model declare cl gl measure bench",
    "store, model",
    "run, model declare store",
    "analysis, model",
    "render, model analysis",
    "cli, model declare store run analysis render"
  })
  void aPackageUsesOnlyThoseBelowIt(String name, String below) {
    String[] allowed =
        Stream.of((name + " " + below).strip().split(" "))
            .map(one -> "org.clgauge." + one + "..")
            .toArray(String[]::new);
    noClasses()
        .that()
        .resideInAPackage(allowed[0])
        .should()
        .dependOnClassesThat(
            resideInAPackage("org.clgauge..").and(resideOutsideOfPackages(allowed)))
        .check(PRODUCT);
  }

  @Test
  void onlyChildrenCanLoadADriver() {
    noClasses()
        .that()
        .resideOutsideOfPackages(
            "org.clgauge.cl..",
            "org.clgauge.gl..",
            "org.clgauge.measure..",
            "org.clgauge.bench..",
            "org.clgauge.child..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("org.jocl..", "org.lwjgl..")
        .check(PRODUCT);
  }

  @Test
  void analysisTouchesNoFile() {
    noClasses()
        .that()
        .resideInAPackage("org.clgauge.analysis..")
        .should()
        .dependOnClassesThat()
        .belongToAnyOf(Files.class, File.class)
        .check(PRODUCT);
  }
}
