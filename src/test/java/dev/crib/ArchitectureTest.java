package dev.crib;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noFields;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.crib.config.Environment;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final JavaClasses CRIB = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("dev.crib");

    @Test
    void packagesHaveNoCycles() {
        slices().matching("dev.crib.(*)..").should().beFreeOfCycles().check(CRIB);
    }

    @Test
    void layersPointDownwards() {
        layeredArchitecture()
                .consideringOnlyDependenciesInLayers()
                .ensureAllClassesAreContainedInArchitecture()
                .layer("entrances")
                .definedBy(packages("", ".hook", ".cli", ".service", ".mcp", ".app", ".wire", ".check"))
                .layer("features")
                .definedBy(packages(
                        ".capture",
                        ".recall",
                        ".briefing",
                        ".handoff",
                        ".guard",
                        ".upkeep",
                        ".setup",
                        ".importer",
                        ".learning",
                        ".sync",
                        ".drift",
                        ".state",
                        ".report",
                        ".view"))
                .layer("ground")
                .definedBy(packages(
                        ".store",
                        ".index",
                        ".window",
                        ".project",
                        ".claude",
                        ".config",
                        ".disk",
                        ".diagnosis",
                        ".text"))
                .whereLayer("features")
                .mayOnlyAccessLayers("ground")
                .whereLayer("ground")
                .mayNotAccessAnyLayer()
                .check(CRIB);
    }

    @Test
    void theHotPathLoadsNoLibrary() {
        classes()
                .that()
                .resideInAPackage("dev.crib.wire")
                .or()
                .haveNameMatching(".*\\.HookClient.*")
                .should()
                .onlyDependOnClassesThat()
                .resideInAnyPackage(
                        "java..",
                        "org.jspecify..",
                        "dev.crib.wire",
                        "dev.crib.hook",
                        "dev.crib.config",
                        "dev.crib.disk",
                        "dev.crib.text")
                .check(CRIB);
    }

    @Test
    void onlyTheServiceUsesQuarkusAndMutiny() {
        noClasses()
                .that()
                .resideOutsideOfPackages("dev.crib", "dev.crib.service")
                .and()
                .haveNameNotMatching(".*\\.(Reflection|ViewPage)")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("io.quarkus..", "io.smallrye..", "jakarta..")
                .check(CRIB);
    }

    /** Static fields are filled when the image is built. */
    @Test
    void noStaticFieldHoldsAPathClockOrSeed() {
        for (Class<?> type :
                List.of(Path.class, Instant.class, Clock.class, ZoneId.class, Random.class, Environment.class)) {
            noFields().that().areStatic().should().haveRawType(type).check(CRIB);
        }
    }

    private static String[] packages(String... names) {
        return Stream.of(names).map(name -> "dev.crib" + name).toArray(String[]::new);
    }
}
