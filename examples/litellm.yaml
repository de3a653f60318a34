# A LiteLLM proxy in front of Vertex AI and Bedrock. docs/models.md says how to start it.
model_list:
  - model_name: claude-opus-4-6
    litellm_params:
      model: vertex_ai/claude-opus-4-6
      vertex_project: os.environ/VERTEX_PROJECT
      vertex_location: us-east5
  - model_name: gemini-3.5-flash
    litellm_params:
      model: vertex_ai/gemini-3.5-flash
      vertex_project: os.environ/VERTEX_PROJECT
      vertex_location: us-central1
  - model_name: nova
    litellm_params:
      model: bedrock/converse/amazon.nova-pro-v1:0
      aws_region_name: us-east-1

router_settings:
  # Overshare retries by itself. Set no fallbacks either, or another model would be measured.
  num_retries: 0

general_settings:
  master_key: os.environ/LITELLM_MASTER_KEY
