package io.topicwarden.faults;

import io.topicwarden.testbed.OperatorProcess;
import io.topicwarden.testbed.Proxy;
import java.nio.ByteBuffer;
import java.util.Collection;
import java.util.Random;
import java.util.stream.Stream;
import org.apache.kafka.common.protocol.ApiKeys;

/** What can go wrong. {@code users} edits specs for a moment, and is run before and during each. */
enum Fault {
  KILL_OPERATORS {
    @Override
    void strike(Site site, Random random, Runnable users) {
      site.operators().forEach(OperatorProcess::kill);
      users.run();
    }
  },
  KILL_LEADER {
    @Override
    void strike(Site site, Random random, Runnable users) {
      site.leader().kill();
      users.run();
    }
  },
  KILL_BROKER {
    @Override
    void strike(Site site, Random random, Runnable users) {
      int broker = 1 + random.nextInt(3);
      site.brokers.kill(broker);
      users.run();
      site.brokers.start(broker);
    }
  },
  KILL_CONTROLLER {
    @Override
    void strike(Site site, Random random, Runnable users) {
      site.brokers.killController();
      users.run();
      site.brokers.startController();
    }
  },
  KILL_API_SERVER {
    @Override
    void strike(Site site, Random random, Runnable users) {
      site.kube.stopServer();
      site.kube.startServer();
    }
  },
  /** Requests reach Kafka and are carried out; their answers are lost, and then the connections. */
  DROP_REPLIES {
    @Override
    void strike(Site site, Random random, Runnable users) {
      Collection<Proxy> proxies = site.brokers.proxies();
      proxies.forEach(proxy -> proxy.dropRepliesAfter(Fault::isAChange));
      users.run();
      users.run();
      proxies.forEach(Proxy::cut);
      proxies.forEach(Proxy::restore);
    }
  },
  REVOKE_ACLS {
    @Override
    void strike(Site site, Random random, Runnable users) {
      var revoked = Site.ACLS.stream().filter(acl -> random.nextBoolean()).toList();
      site.revoke(revoked);
      users.run();
      users.run();
      site.grant(revoked);
    }
  },
  REVOKE_CREDENTIALS {
    @Override
    void strike(Site site, Random random, Runnable users) {
      String password = site.changePassword();
      site.brokers.proxies().forEach(Proxy::cut); // A session outlives its password.
      site.brokers.proxies().forEach(Proxy::restore);
      users.run();
      site.storePassword(password);
    }
  };

  /** Breaks the site, and mends all but the operators. */
  abstract void strike(Site site, Random random, Runnable users);

  /** A Kafka request starts with its length and its API key. */
  private static boolean isAChange(ByteBuffer request) {
    return request.remaining() >= 6
        && Stream.of(
                ApiKeys.CREATE_TOPICS,
                ApiKeys.DELETE_TOPICS,
                ApiKeys.CREATE_PARTITIONS,
                ApiKeys.INCREMENTAL_ALTER_CONFIGS,
                ApiKeys.ALTER_PARTITION_REASSIGNMENTS)
            .anyMatch(api -> api.id == request.getShort(request.position() + 4));
  }
}
