import java.io.File;
import java.util.Arrays;
import java.util.stream.Stream;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.plugin.PluginParameterExpressionEvaluator;
import org.apache.maven.project.MavenProject;
import org.codehaus.plexus.component.configurator.expression.ExpressionEvaluationException;
import org.codehaus.plexus.util.xml.Xpp3Dom;

/** One execution of a plugin's goal in one module, with its parameters. */
final class Goal {
  /** Failsafe's `verify` is a VERDICT: it fails for the tests that an earlier goal ran. An UPLOAD is not put off to the end. */
  enum Kind { TESTS, VERDICT, CLEAN, UPLOAD, OTHER }

  final MavenSession session;
  final MavenProject project;
  final MojoExecution execution;

  Goal(MavenSession session, MavenProject project, MojoExecution execution) {
    this.session = session;
    this.project = project;
    this.execution = execution;
  }

  static String idOf(MavenProject project) {
    return project.getGroupId() + ":" + project.getArtifactId();
  }

  String key() {
    return name() + " (" + execution.getExecutionId() + ") of " + idOf(project);
  }

  static boolean isOf(MavenProject project, String key) {
    return key.endsWith(" of " + idOf(project));
  }

  Kind kind() {
    switch (name()) {
      case "maven-surefire-plugin:test":
      case "maven-failsafe-plugin:integration-test":
        return Kind.TESTS;
      case "maven-failsafe-plugin:verify":
        return Kind.VERDICT;
      case "maven-clean-plugin:clean":
        return Kind.CLEAN;
      case "maven-deploy-plugin:deploy":
        return isOn("deployAtEnd") ? Kind.OTHER : Kind.UPLOAD;
      default:
        return Kind.OTHER;
    }
  }

  boolean runsTests() {
    return kind() == Kind.TESTS && Stream.of("skip", "skipTests", "skipExec", "skipITs").noneMatch(this::isOn);
  }

  boolean stopsEarly() {
    return kind() == Kind.TESTS && get("skipAfterFailureCount").matches("0*[1-9]\\d*");
  }

  /** A goal that the command line names is in no phase. */
  boolean isIn(String... phases) {
    return Arrays.asList(phases).contains(execution.getLifecyclePhase());
  }

  File reportsDirectory() {
    return project.getBasedir().toPath().resolve(get("reportsDirectory")).normalize().toFile();
  }

  /** Empty if it has no value. */
  String get(String parameter) {
    Xpp3Dom given = execution.getConfiguration() == null ? null : execution.getConfiguration().getChild(parameter);
    if (given == null) return "";
    try {
      PluginParameterExpressionEvaluator evaluator = new PluginParameterExpressionEvaluator(session, execution);
      Object value = evaluator.evaluate(given.getValue());
      if (value == null) value = evaluator.evaluate(given.getAttribute("default-value"));
      return value == null ? "" : value.toString();
    } catch (ExpressionEvaluationException error) {
      throw new IllegalStateException("Gate cannot read " + parameter + " of " + key(), error);
    }
  }

  /** Unlike a property on the command line, this wins over the POM. A parameter that the goal lacks is passed over. */
  void set(String parameter, String value) {
    if (!execution.getMojoDescriptor().getParameterMap().containsKey(parameter)) return;
    Xpp3Dom configuration = new Xpp3Dom(execution.getConfiguration());
    if (configuration.getChild(parameter) == null) configuration.addChild(new Xpp3Dom(parameter));
    configuration.getChild(parameter).setValue(value);
    execution.setConfiguration(configuration);
  }

  private boolean isOn(String parameter) {
    return Boolean.parseBoolean(get(parameter));
  }

  private String name() {
    return execution.getArtifactId() + ":" + execution.getGoal();
  }
}
