package io.topicwarden.api;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Pattern;
import io.fabric8.generator.annotation.Required;
import io.fabric8.generator.annotation.Size;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** How the operator logs in. */
@JsonInclude(JsonInclude.Include.NON_NULL)
@JsonIgnoreProperties(ignoreUnknown = true)
public record Sasl(
    @JsonPropertyDescription("PLAIN, SCRAM-SHA-256, SCRAM-SHA-512, OAUTHBEARER or AWS_MSK_IAM.")
        @Required
        @Pattern("^(PLAIN|SCRAM-SHA-256|SCRAM-SHA-512|OAUTHBEARER|AWS_MSK_IAM)$")
        @Nullable String mechanism,
    @JsonPropertyDescription(
            "The Secret in the operator's namespace with the password or OAuth client secret.")
        @Size(min = 1, max = Tls.LONGEST_NAME)
        @Nullable String secretName,
    @JsonPropertyDescription("The user or OAuth client id. If absent, it comes from the Secret.")
        @Size(min = 1, max = 1024)
        @Nullable String username,
    @JsonPropertyDescription(
            "The key with the user. If absent, username or clientId, or else the user in"
                + " sasl.jaas.config.")
        @Size(max = Tls.LONGEST_NAME)
        @Nullable String usernameKey,
    @JsonPropertyDescription("The key with the password. If absent, password or clientSecret.")
        @Size(max = Tls.LONGEST_NAME)
        @Nullable String passwordKey,
    @JsonPropertyDescription("For OAUTHBEARER: where tokens come from.") @Nullable OAuth oauth,
    @JsonPropertyDescription(
            "For AWS_MSK_IAM: a role to assume. If absent, the pod's own identity is used.")
        @Nullable Aws aws) {

  /** OAuth's client credentials grant. */
  @JsonInclude(JsonInclude.Include.NON_NULL)
  @JsonIgnoreProperties(ignoreUnknown = true)
  public record OAuth(
      @JsonPropertyDescription("The token endpoint, as an https or http URL.")
          @Required
          @Size(max = 2048)
          @Nullable String tokenUrl,
      @JsonPropertyDescription("The scope to ask for.") @Size(max = 2048) @Nullable String scope,
      @JsonPropertyDescription("SASL extensions to send to the brokers, such as logicalCluster.")
          @Size(max = 20)
          @Nullable Map<String, String> extensions,
      @JsonPropertyDescription(
              "The authorities that sign the endpoint's certificate. If absent, those that Java"
                  + " trusts.")
          Tls.@Nullable Authority ca) {}

  /** An IAM role. */
  @JsonInclude(JsonInclude.Include.NON_NULL)
  @JsonIgnoreProperties(ignoreUnknown = true)
  public record Aws(
      @JsonPropertyDescription("The role's ARN.") @Required @Size(max = 2048)
          @Nullable String roleArn,
      @JsonPropertyDescription("The region of the STS endpoint to ask.") @Size(max = 64)
          @Nullable String stsRegion) {}
}
