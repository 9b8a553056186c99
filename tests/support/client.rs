//! Calls to the API.

use std::{
    collections::BTreeMap,
    io::{Read, Write},
    process::{Command, Stdio},
};

use reqwest::{
    Method, RequestBuilder,
    header::HeaderMap,
    multipart::{Form, Part},
};
use serde_json::{Value, json};

use super::eventually;

#[derive(Clone)]
pub(crate) struct Client {
    http: reqwest::Client,
    address: String,
    pub(crate) token: Option<String>,
}

pub(crate) struct Reply {
    pub(crate) status: u16,
    pub(crate) headers: HeaderMap,
    pub(crate) bytes: Vec<u8>,
}

impl Reply {
    pub(crate) async fn to(request: RequestBuilder) -> Self {
        let response = request.send().await.unwrap();
        let (status, headers) = (response.status().as_u16(), response.headers().clone());
        Self { status, headers, bytes: response.bytes().await.unwrap().into() }
    }

    pub(crate) fn text(&self) -> String {
        String::from_utf8_lossy(&self.bytes).into_owned()
    }

    #[track_caller]
    pub(crate) fn ok(&self) -> Value {
        assert!((200..300).contains(&self.status), "{}: {}", self.status, self.text());
        serde_json::from_slice(&self.bytes).unwrap()
    }

    /// The `detail` of a problem with this status.
    #[track_caller]
    pub(crate) fn refused(&self, status: u16) -> String {
        assert_eq!(self.status, status, "{}", self.text());
        assert_eq!(self.headers["content-type"], "application/problem+json");
        text(&serde_json::from_slice::<Value>(&self.bytes).unwrap()["detail"])
    }

    /// The fields that a 422 names.
    #[track_caller]
    pub(crate) fn faulty_fields(&self) -> Vec<String> {
        self.refused(422);
        column(&serde_json::from_slice::<Value>(&self.bytes).unwrap()["errors"], "field")
    }

    /// The files of a zip, by name.
    #[track_caller]
    pub(crate) fn unzipped(&self) -> BTreeMap<String, Vec<u8>> {
        assert_eq!(self.status, 200, "{}", self.text());
        let mut archive = zip::ZipArchive::new(std::io::Cursor::new(&self.bytes)).unwrap();
        let count = archive.len();
        let read = |index| {
            let (mut file, mut bytes) = (archive.by_index(index).unwrap(), Vec::new());
            file.read_to_end(&mut bytes).unwrap();
            (String::from_utf8(file.name_raw().into()).unwrap(), bytes)
        };
        (0..count).map(read).collect()
    }

    #[track_caller]
    pub(crate) fn pdf_text(&self) -> String {
        assert_eq!((self.status, self.headers["content-type"].to_str().unwrap()), (200, "application/pdf"));
        let mut reader =
            Command::new("pdftotext").args(["-", "-"]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        reader.stdin.take().unwrap().write_all(&self.bytes).unwrap();
        String::from_utf8(reader.wait_with_output().unwrap().stdout)
            .unwrap()
            .split_whitespace()
            .collect::<Vec<_>>()
            .join(" ")
    }
}

#[track_caller]
pub(crate) fn text(value: &Value) -> String {
    value.as_str().unwrap_or_else(|| panic!("{value} is not text")).to_owned()
}

/// One text field of each row.
#[track_caller]
pub(crate) fn column(rows: &Value, field: &str) -> Vec<String> {
    rows.as_array().unwrap().iter().map(|row| text(&row[field])).collect()
}

impl Client {
    pub(crate) fn new(address: &str, token: Option<String>) -> Self {
        Self { http: reqwest::Client::builder().no_proxy().build().unwrap(), address: address.into(), token }
    }

    pub(crate) fn request(&self, method: Method, call: &str) -> RequestBuilder {
        let request = self.http.request(method, format!("{}/api/{call}", self.address));
        match &self.token {
            Some(token) => request.bearer_auth(token),
            None => request,
        }
    }

    pub(crate) async fn get(&self, call: &str) -> Reply {
        Reply::to(self.request(Method::GET, call)).await
    }

    pub(crate) async fn post(&self, call: &str, body: Value) -> Reply {
        Reply::to(self.request(Method::POST, call).json(&body)).await
    }

    pub(crate) async fn post_form(&self, call: &str, fields: &[(&str, &str)], files: &[(&str, &[u8])]) -> Reply {
        let form =
            fields.iter().fold(Form::new(), |form, (name, value)| form.text(name.to_string(), value.to_string()));
        let form = files.iter().fold(form, |form, (name, bytes)| {
            form.part("file", Part::bytes(bytes.to_vec()).file_name(name.to_string()))
        });
        Reply::to(self.request(Method::POST, call).multipart(form)).await
    }

    pub(crate) async fn sign_in(&self, email: &str, password: &str) -> Self {
        let session = self.post("authUser", json!({ "email": email, "password": password })).await.ok();
        Self::new(&self.address, Some(text(&session["token"])))
    }

    /// Orders PRS for a new patient; `extra` adds fields to the request or replaces them.
    pub(crate) async fn try_order(&self, extra: Value) -> Reply {
        let patient =
            json!({ "firstName": "Zenobia", "lastName": "Quartermain", "dateOfBirth": "1971-04-09", "sex": "female" });
        let mut order = json!({ "patient": patient, "product": "PRS" });
        order.as_object_mut().unwrap().extend(extra.as_object().unwrap().clone());
        self.post("registerNewTest", order).await
    }

    pub(crate) async fn order(&self, extra: Value) -> String {
        text(&self.try_order(extra).await.ok()["orderId"])
    }

    pub(crate) async fn upload(&self, order: &str, vcf: &str) -> Value {
        let reply = self.post_form("uploadGeneticVcf", &[("orderId", order)], &[("sample.vcf", vcf.as_bytes())]).await;
        assert_eq!(reply.status, 202, "{}", reply.text());
        reply.ok()
    }

    /// A call whose whole request is the order's id.
    pub(crate) async fn act(&self, call: &str, order: &str) -> Reply {
        self.post(call, json!({ "orderId": order })).await
    }

    pub(crate) async fn details(&self, order: &str) -> Value {
        self.get(&format!("getTestDetails?orderId={order}")).await.ok()
    }

    pub(crate) async fn results(&self, order: &str) -> Reply {
        self.get(&format!("getTestResults?orderId={order}")).await
    }

    pub(crate) async fn report(&self, order: &str, options: &str) -> Reply {
        self.get(&format!("getTestPatientReport?orderId={order}&{options}")).await
    }

    /// The order's details once no job is left for it; its status must then be `status`.
    pub(crate) async fn settles(&self, order: &str, status: &str) -> Value {
        let details = eventually("the order's jobs", async || {
            Some(self.details(order).await).filter(|d| d["status"] != "analysing")
        })
        .await;
        assert_eq!(details["status"], status, "{}", details["failure"]);
        details
    }

    /// Uploads, and waits for the draft.
    pub(crate) async fn analyse(&self, order: &str, vcf: &str) -> Value {
        self.upload(order, vcf).await;
        self.settles(order, "review").await
    }
}
