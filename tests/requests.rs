//! What holds for every call: bodies, limits, errors, and the description.

use reqwest::Method;
use serde_json::json;

use crate::support::{
    client::Reply,
    fixtures::gzip,
    site::{PASSWORD, Site},
};

#[tokio::test]
async fn a_body_marked_gzip_is_inflated_only_if_it_is() {
    let site = Site::api_only().await;
    let send = async |body: Vec<u8>| {
        Reply::to(site.anonymous().request(Method::POST, "authUser").header("content-encoding", "gzip").body(body))
            .await
    };
    let login = json!({ "email": "admin@lab.example", "password": PASSWORD }).to_string().into_bytes();
    assert!(send(gzip(&login)).await.ok()["token"].is_string());
    assert!(send(login.clone()).await.ok()["token"].is_string());
    assert!(send(gzip(&login)[..30].to_vec()).await.refused(400).contains("cut short"));
    assert!(send(gzip(&vec![b' '; 6_000_000])).await.refused(413).contains("5000000 bytes"));
}

#[tokio::test]
async fn bad_requests_get_a_problem_that_names_the_place() {
    let site = Site::api_only().await;
    let admin = site.sign_in("admin").await;
    admin.get("noSuchCall").await.refused(404);
    admin.get("registerNewTest").await.refused(405);
    admin.post("uploadGeneticVcf", json!({})).await.refused(415);
    assert!(Reply::to(admin.request(Method::POST, "cancelTest").body("{")).await.refused(400).contains("not JSON"));
    assert_eq!(admin.get("getTestDetails").await.faulty_fields(), ["orderId"]);
    assert_eq!(admin.get("searchRegisteredTest?limit=many").await.faulty_fields(), ["limit"]);
    assert_eq!(admin.get("searchRegisteredTest?status=lost").await.faulty_fields(), ["status"]);
    assert_eq!(admin.try_order(json!({ "patient": { "firstName": "A" } })).await.faulty_fields(), ["patient.lastName"]);
    admin.get("getTestDetails?orderId=%00").await.refused(422);
}

#[tokio::test]
async fn the_committed_openapi_document_is_the_one_served() {
    let site = Site::api_only().await;
    let committed: serde_json::Value = serde_json::from_str(include_str!("../api/openapi.json")).unwrap();
    assert!(site.anonymous().get("openapi.json").await.ok() == committed, "run scripts/api-types");
}
