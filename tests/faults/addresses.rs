//! A node reads an address, and libpq's variables and files, as psql does.

use std::net::TcpListener;

use crate::cluster::Cluster;
use crate::helpers::{backend, node_at};
use crate::player::Player;

const PASSWORD: &str = "pa?ss";

/// A cluster with no TLS, where the role `app` needs its password.
fn cluster_with_password() -> Cluster {
    let cluster = Cluster::new();
    cluster.configure(&format!("unix_socket_directories = '{}'", cluster.file("").display()));
    cluster.admit("host all app 127.0.0.1/32 scram-sha-256\nhost all postgres 127.0.0.1/32 trust\nlocal all all trust");
    cluster.start();
    cluster.execute(&format!("CREATE ROLE app SUPERUSER LOGIN PASSWORD '{PASSWORD}'"));
    cluster.execute("CREATE DATABASE app");
    cluster
}

#[test]
#[ignore = "needs PostgreSQL"]
fn however_tls_is_required_a_server_without_it_is_refused() {
    let cluster = cluster_with_password();
    let url = format!("postgresql://app:{PASSWORD}@127.0.0.1:{}/app", cluster.port);
    cluster.write(".pg_service.conf", "[strict]\nsslmode=require\n");
    cluster.accepts(&url, &[]);
    cluster.accepts(&format!("{url}?sslmode=prefer"), &[("PGSSLMODE", "require")]);
    for (options, variables) in [
        ("?sslmode=require", &[][..]),
        ("?ssl=true", &[]),
        ("?service=strict", &[("PGSSLMODE", "disable")]),
        ("", &[("PGSSLMODE", "require")]),
        ("", &[("PGREQUIRESSL", "1")]),
        ("", &[("PGSERVICE", "strict")]),
    ] {
        cluster.refuses(&format!("{url}{options}"), variables, "does not support TLS");
    }
    cluster.refuses(&url, &[("PGCHANNELBINDING", "require")], "channel binding");
    cluster.refuses(&url, &[("PGGSSENCMODE", "require")], "PGGSSENCMODE");
}

#[test]
#[ignore = "needs PostgreSQL"]
fn what_the_url_leaves_out_comes_from_variables_and_files() {
    let cluster = cluster_with_password();
    let port = cluster.port.to_string();
    let place = [("PGHOST", "127.0.0.1"), ("PGPORT", &port), ("PGUSER", "app")];
    let with = |more| [&place[..], &[more]].concat();
    cluster.accepts("postgres://", &with(("PGPASSWORD", PASSWORD)));
    cluster.accepts("postgres://:pa%3Fss@127.0.0.1", &with(("PGPASSWORD", "wrong")));
    cluster.accepts("postgres:///app?application_name=me@home&password=pa%3Fss", &place);
    cluster.refuses(
        "postgres://",
        &with(("PGPASSWORD", "wrong")),
        "password authentication failed",
    );
    cluster.refuses("postgres://postgres@", &with(("PGDATABASE", "absent")), "does not exist");
    cluster.refuses("postgres://", &place, "password missing");

    cluster.write(".pgpass", &format!("*:*:*:other:wrong\n127.0.0.1:{port}:*:app:pa\\?ss\n"));
    cluster.accepts("postgres://", &place);

    // A node takes a `/` in a password as it is, though psql needs it escaped.
    cluster.execute("ALTER ROLE app PASSWORD 'pa/ss'");
    cluster.node(&format!("postgres://app:pa/ss@127.0.0.1:{port}/app"), &[]).unwrap();
}

#[test]
#[ignore = "needs PostgreSQL"]
fn options_that_psql_accepts_are_accepted() {
    let cluster = cluster_with_password();
    for options in [
        "target_session_attrs=primary",
        "target_session_attrs=prefer-standby",
        "sslmode=allow",
        "sslmode=disable&sslrootcert=absent&sslcert=absent",
        "gssencmode=disable&client_encoding=UTF8&keepalives_count=3&sslcompression=0",
        "fallback_application_name=it%27s%20%5C",
    ] {
        cluster.accepts(&cluster.url("127.0.0.1", options), &[]);
    }
    let socket = format!("host={}&port={}", cluster.file("").display(), cluster.port);
    for mode in ["require", "verify-full"] {
        cluster.accepts(&format!("postgres://app@/app?{socket}&sslmode={mode}"), &[]);
    }
    cluster.refuses(&cluster.url("127.0.0.1", "target_session_attrs=standby"), &[], "primary");
    cluster.refuses(&cluster.url("127.0.0.1", "sslmod=require"), &[], "unknown option `sslmod`");
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_silent_first_host_does_not_hide_the_second() {
    let cluster = Cluster::new();
    cluster.start();
    let silent = TcpListener::bind("127.0.0.1:0").unwrap();
    let hosts = format!("{},127.0.0.1", silent.local_addr().unwrap());
    let url = cluster.url(&hosts, "connect_timeout=2");
    assert_eq!(cluster.psql(&url, &[]), Ok(()));
    let server = node_at(&url);
    Player::join(&backend(&server)).await.audit(&backend(&server)).await;

    let fallback = format!("host=127.0.0.1&port={}", silent.local_addr().unwrap().port());
    cluster.node(&cluster.url("127.0.0.1", &fallback), &[]).unwrap();
}
