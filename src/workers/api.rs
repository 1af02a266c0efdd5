//! A model API as a worker. Only a model that the user named is ever called.

use std::time::Duration;

use anyhow::{Result, ensure};
use genai::adapter::AdapterKind;
use genai::chat::{ChatOptions, ChatRequest, JsonSpec};
use genai::resolver::{AuthData, Endpoint};
use genai::{Client, ServiceTarget};

use super::dispatch::{Called, Failure};
use super::{Phase, replies};

/// A key for another endpoint has its own variable, so that a provider's key is never sent elsewhere.
const ENDPOINT_KEY: &str = "FIELDGUIDE_API_KEY";

const ANSWER_TOKENS: u32 = 16_000;

pub struct Api {
    client: Client,
    models: [String; 3],
}

impl Api {
    pub fn new(models: [String; 3], endpoint: Option<String>) -> Result<Api> {
        for model in &models {
            let provider = model.split_once("::").and_then(|(provider, _)| AdapterKind::from_lower_str(provider));
            ensure!(
                provider.is_some(),
                "name the model with its provider, as in anthropic::{model}, openai::{model}, gemini::{model} or ollama::{model}"
            );
        }
        let mut builder = Client::builder();
        if let Some(endpoint) = endpoint {
            ensure!(
                endpoint.starts_with("http://") || endpoint.starts_with("https://"),
                "the endpoint must start with https:// or http://"
            );
            let endpoint = Endpoint::from_owned(format!("{}/", endpoint.trim_end_matches('/')));
            let auth = AuthData::from_single(std::env::var(ENDPOINT_KEY).unwrap_or_else(|_| "none".into()));
            builder = builder.with_service_target_resolver_fn(move |target: ServiceTarget| {
                Ok(ServiceTarget { endpoint, auth, ..target })
            });
        }
        Ok(Api { client: builder.build()?, models })
    }

    pub fn model(&self, phase: Phase) -> &str {
        match phase {
            Phase::Trace | Phase::Research => &self.models[0],
            Phase::Write | Phase::Correct => &self.models[1],
            Phase::Challenge => &self.models[2],
        }
    }

    pub(super) async fn call(&self, phase: Phase, text: &str) -> Called {
        let options = ChatOptions::default()
            .with_response_format(JsonSpec::new("answer", replies::schema(phase)))
            .with_max_tokens(ANSWER_TOKENS);
        let response = self
            .client
            .exec_chat(self.model(phase), ChatRequest::from_user(text), Some(&options))
            .await
            .map_err(|error| failure(&error))?;
        let tokens = response.usage.total_tokens.and_then(|count| usize::try_from(count).ok());
        Ok((response.first_text().unwrap_or_default().into(), tokens))
    }
}

fn failure(error: &genai::Error) -> Failure {
    let why: String = error.to_string().split_whitespace().collect::<Vec<_>>().join(" ").chars().take(400).collect();
    let header = |name| error.headers()?.get(name)?.to_str().ok()?.trim().parse::<f64>().ok();
    let wait = header("retry-after-ms").map(|millis| millis / 1000.0).or_else(|| header("retry-after"));
    match (error.status().map(|status| status.as_u16()), error) {
        (Some(408 | 429 | 500..), _) => {
            Failure::Busy(wait.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok()), why)
        }
        (Some(401..=404), _) => Failure::Fatal(format!("check the model's name, its key and the endpoint: {why}")),
        (Some(_), _) => Failure::Failed(why),
        (_, genai::Error::WebModelCall { webc_error: genai::webc::Error::Reqwest(cause), .. })
            if cause.is_connect() =>
        {
            Failure::Fatal(format!("cannot reach the model: {why}"))
        }
        (_, genai::Error::Resolver { .. } | genai::Error::RequiresApiKey { .. }) => {
            Failure::Fatal(format!("set the provider's API key in the environment: {why}"))
        }
        _ => Failure::Failed(why),
    }
}
